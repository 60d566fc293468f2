# The texts of the pages. Chinese has no plurals, so a "one|many" text has one translation.
(the first {n} are shown): （仅显示前 {n} 行）
A first line such as “# @param name” gives its form a field, which the query uses as $name.: 在开头写一行“# @param name”，表单中就会出现一个输入框，查询里用 $name 引用它。
A form must state its length, which may be up to 4 MB.: 表单必须声明长度，且不能超过 4 MB。
A kind of: 上级类
A link to: 关联到
A list can have up to {n} filters.: 一个列表最多可有 {n} 个筛选条件。
A locale, such as en-US or en-GB, settles whether 05/03 is in May or in March. Either may be empty.: 区域（如 en-US、en-GB）决定 05/03 是五月还是三月。两项都可以留空。
A property of: 所属的类：
A schedule is an interval, such as 6h or 7d, or a cron line, such as “30 3 * * *” for 03:30 each day.: 定时可填间隔（如 6小时、7天）或 cron 表达式（如“30 3 * * *”表示每天 03:30）。
Add: 添加
Add a class: 添加类
Add a filter…: 添加筛选条件…
Add a property: 添加属性
Add a site: 添加网站
Add one yourself: 手动添加
Add the site: 添加网站
Add this site: 添加此网站
Added: 新增
Added by hand: 手动添加
Added. The next run will ask the sites about it.: 已添加。下次运行时会到各网站查询它。
Address: 网址
Add…: 添加…
All runs: 全部运行记录
All sites: 全部网站
Also add these synonyms from WordNet: 同时添加这些 WordNet 同义词
and {n} more: 另有 {n} 个
Another word for: 它是哪个属性的别称
Any number: 不限
Archived pages: 存档网页
Before you save: 保存前预览
Browse: 浏览
Browse its entities: 浏览其实体
Cancel: 取消
Change: 变动
Change here: 同站换乘
Changed: 修改
Changes: 变动明细
Changes, at most: 最多换乘
Change…: 修改…
Checks: 检查
Choose…: 请选择…
City or station: 城市或车站，可用拼音
Class: 类
Click any text on the page: 点击网页上的任意文字
Coach: 汽车
Collects: 采集内容
Comparison: 比较方式
contains: 包含
Correct: 更正
Corrected: 已更正
Corrected by hand: 手动更正
Corrected. No later run will change this value.: 已更正。以后的运行不会改动这个值。
Correction: 更正
Corrections and merges: 更正与合并
Cross the city: 市内换乘
Date: 日期
Date and time: 日期和时间
Describe what you want to collect: 描述要采集的内容
Details, or add a site: 查看详情或添加网站
Direct: 直达
Done: 完成
Download: 下载
Draft a class from a page: 根据网页起草一个类
due now: 已到期
Earliest arrival first. Each later plan is cheaper or has fewer changes.: 按到达时间排序。靠后的方案更便宜，或换乘更少。
Entities after each run: 每次运行后的实体数
Entities by class: 各类实体
Entity: 实体
Error: 错误
Examples: 示例
fare unknown: 票价未知
Fetch every known page again: 重新抓取所有已知网页
Fetch the pages that are new or due: 抓取新的和到期的网页
Fetching: 抓取
Filter: 筛选
Find duplicates: 查找重复
Find trips: 查询行程
Finding out how the site works: 正在分析网站
First seen: 首次见到
Flight: 飞机
From: 出发地
Getting started: 开始使用
Give a page that has a list or a search form. A few requests are tried, one a second, to see how the site works.: 请给出一个带列表或搜索框的网页。系统会以每秒一次的速度试发少量请求，了解网站的结构。
Give a page that shows one or more things of one kind. Its column headers and labels become the properties, which you can then edit.: 请给出一个列有这些内容的网页。网页上的表头和标签会成为属性，之后可以修改。
Give the token that you got from whoever runs this server.: 请输入服务器管理员给您的令牌。
Go back to it: 恢复此版本
Growth: 增长
Had failures: 有失败
has a value: 有值
has no value: 无值
Health: 状态
History: 修改历史
Identified by: 标识属性
If the site must be searched, add one entity to search for: 如果网站需要搜索，先添加一个实体作为起点
If you already have an OWL file, put it in the workspace’s ontologies folder instead.: 如果已有 OWL 文件，放进工作区的 ontologies 文件夹即可。
Ignore: 忽略
Ignored titles: 已忽略的标题
Ignored.: 已忽略。
Import: 导入
Imported: 导入
Inspect: 查看
Inspector: 网页检查
Interrupted: 已中断
is: 等于
is at least: 不小于
is at most: 不大于
is less than: 小于
is more than: 大于
is not: 不等于
is not understood: 尚不认识
is read into the base: 已读入知识库
It has no properties yet.: 还没有属性。
It is saved as {file}.: 已保存为 {file}。
It should be read as: 应读作
Key: 标识
Label ({language}): 显示名称（{language}）
Last answer: 最近响应
Last seen: 最近见到
Latest runs: 最近的运行
Learnt. “{label}” is now read in {n} record here.|Learnt. “{label}” is now read in {n} records here.: 已学会。本页现有 {n} 条记录读到了“{label}”。
Leaving after (now, if empty): 最早出发时间（留空为现在）
Length of time: 时长
Links: 关联
Locale: 区域
Log in: 登录
Log out: 退出
Look for contradictions too (takes a few seconds): 再检查逻辑矛盾（需要几秒钟）
Make a draft: 起草
Make it a property: 设为新属性
Make it a synonym: 设为同义词
Many values: 可有多个值
may be the same as: 可能等同于
Merge: 合并
Merge with a duplicate: 与重复的实体合并
Merged. The two are now one.: 已合并为一个实体。
Name: 名称
Name (optional): 名称（可不填）
Name in queries and files: 查询和文件中的名称
Names: 名称
names a property: 对应某个属性
New synonym: 新同义词
Next: 下一页
Next scheduled run: 下次定时运行
'Next scheduled run: {at} ({site})': 下次定时运行：{at}（{site}）
'no': 否
No schedule: 未设定时
No stored entity changes by this alone.: 这项修改本身不会改变已存的实体。
No suggestions. Unknown titles appear here as runs meet them.: 暂无建议。运行中遇到不认识的标题时，会列在这里。
No two of them look alike.: 没有发现相似的实体。
No value: 无值
Not asked yet: 尚未请求
Not in the archive: 未存档
Not in the list? Add a property: 列表里没有？添加属性
Not read at present.: 目前未被读取。
Note: 提示
Nothing is saved yet. This is what would happen.: 尚未保存。保存后的影响如下。
Nothing matches.: 没有符合条件的结果。
Now read as “{label}”.: 目前读作“{label}”。
Number: 数字
On the page: 网页上的内容
'One is enough to start from: the next run asks the sites about it.': 有一个就能起步：下次运行时会到各网站查询它。
Ontology: 本体
Open the original: 打开原网页
Or a new name: 或作为新属性，名称为
Overruled: 未采用
Overview: 总览
Page: 网页
Page {n}: 第 {n} 页
Page {n} of {last}: 第 {n} 页，共 {last} 页
Pages of the list: 翻页
'Pages: {pages} fetched, {due} to go, {failed} failed. Entities added: {added}.': 网页：已抓取 {pages}，待抓取 {due}，失败 {failed}。新增实体：{added}。
Part of the address: 网址的一部分
Passed: 通过
Paste the address of any page: 粘贴任意网页的网址
Plan a trip: 行程规划
Possible duplicates: 疑似重复
Previous: 上一页
Probably something new: 可能是新属性
Probably “{label}”: 很可能是“{label}”
Programs can send queries to: 程序可将查询发送到
Properties: 属性
Property: 属性
Query: 查询
Read as: 读作
Read only: 只读
Reading the archive again: 重读存档
Refresh everything: 全部刷新
Remove the class…: 删除此类…
Remove the property…: 删除此属性…
Remove this filter: 去掉此条件
Remove {word}: 删除 {word}
Removed: 删除
Rename…: 重命名…
Requests: 请求数
Result: 结果
Run: 运行
Run the query: 执行查询
Run {id}: 第 {id} 次运行
Run {id} is under way: 第 {id} 次运行正在进行
Running: 运行中
Sample values: 示例值
Save: 保存
Save this query: 保存此查询
Saved queries: 已保存的查询
'Saved: {summary}': 已保存：{summary}
Schedule and locale: 定时与区域设置
Schedule: 定时
Scheduled runs take place while the command “kb-builder schedule” is running.: 只有在“kb-builder schedule”命令运行期间，定时任务才会执行。
Search: 搜索
Search everything: 搜索全部实体
Sections: 栏目
See it on a page: 在网页上查看
See its properties: 查看属性
See its SPARQL: 查看 SPARQL
See them all: 查看全部
See what is read from a page, and click a value to put it right.: 查看从网页上读到了什么，点击某个值即可纠正。
Seed: 添加种子
Set aside: 搁置
Show all: 显示全部
Site: 网站
Sites: 网站
Skip to the content: 跳到正文
Skip to the records: 跳到记录
Something went wrong in kb-builder itself. The server's log has the details.: kb-builder 内部出错，详情见服务器日志。
Source: 来源
Sources disagree: 来源不一致
Start a run: 开始运行
Started: 开始时间
Starting…: 正在启动…
Stop: 停止
Stop ignoring: 取消忽略
Stop reading this field: 不再读取此字段
Stopped: 已停止
Stopping: 正在停止
Stored data: 已存数据
Suggestions: 建议
Synonyms: 同义词
Teach: 照此读取
Text: 文本
Text on the page: 网页原文
That did not work: 操作未成功
That is already under way. Wait until it has finished.: 这项任务已在进行，请等它结束。
That token is not right.: 令牌不正确。
The address has more than the limit of 1,000 fields.: 地址中的参数超过了 1,000 个的上限。
The address is longer than the limit of 1 MB. Post a long query to /sparql.: 地址超过了 1 MB 的上限。较长的查询请用 POST 发送到 /sparql。
The change in the files: 文件中的改动
The checks found no problem.: 检查未发现问题。
The classes and their links: 各个类及其关联
The draft is saved as {file}. Look it over, then add the site.: 草稿已保存为 {file}。请先核对，再添加网站。
The earlier wrapper is back, and the pages were read again.: 已恢复先前的抽取规则，并重读了网页。
The kinds of things to collect, their properties, and the words that sites use for them.: 要采集哪几类事物，它们有哪些属性，各网站又如何称呼它们。
The ontology: 本体
The ontology already says that.: 本体中已是如此。
The ontology has not been edited here yet.: 还没有在这里修改过本体。
The other words that sites use for it.: 各网站对它的其他叫法。
The page, with what is read from it marked: 网页，已标出读到的内容
The query is saved.: 查询已保存。
The request came from another site, so it was refused.: 请求来自其他网站，已被拒绝。
The right value (leave it empty for none): 正确的值（没有则留空）
The right values, one on each line: 正确的值，每行一个
The settings of “{name}” apply from its next run.: “{name}”的设置将从下次运行起生效。
'The site is wrong: correct just this value': 网站写错了：只更正这一个值
The site “{name}” is added.: 已添加网站“{name}”。
The timetables in the base hold no way between these places.: 库中的时刻表里没有连通两地的路线。
The two become one, under the other’s name, with the values and links of both. You can undo it.: 两者合为一个，沿用对方的名称，保留双方的值和关联。可以撤销。
The value alone: 值（删去多余的文字）
'The wrapper: the rules that read this page': 读取本页所用的抽取规则
Then say which property it is. Every page like this one will be read that way.: 然后指出它是哪个属性。同类网页都会照此读取。
There are none yet.: 暂无内容。
There are none.: 没有内容。
There is no site yet.: 还没有网站。
There is no such edit.: 没有这种修改。
There is no such page.: 页面不存在。
They would all be read as they are now.: 读取结果都不会改变。
This is a title. To teach a field, click one of the values that go with it.: 这是标题。要指定字段，请点击它对应的某个值。
This is the same as: 它与下面的实体相同
This one: 实体
This page is no longer held. Paste its address again.: 此网页已不在缓存中，请重新粘贴网址。
This run changed nothing.: 这次运行没有带来变动。
This server does not go by that name. Start it with --allow-host NAME.: 本服务器不使用这个主机名。请用 --allow-host NAME 启动。
This server needs a token.: 访问本服务器需要令牌。
Time of day: 时刻
Title: 标题
Titles on the sites’ pages that the ontology does not know. Accept one, and its values are read from the archive.: 网页上出现过、本体却不认识的标题。采纳后，会直接从存档中读出它的值。
To: 目的地
To undo it, first undo the later edits.: 要撤销它，请先撤销之后的修改。
Token: 令牌
Train: 火车
Trips: 行程
Two records are about the same thing when they agree on all of these.: 两条记录的这些属性全部相同，就视为同一个实体。
Type: 类型
Undo: 撤销
Undone: 已撤销
Undone.: 已撤销。
Undone. The file and the base are as they were.: 已撤销。文件和知识库都已复原。
Unit (optional): 单位（可不填）
Up to date: 已是最新
Value: 值
Values: 值
Version: 版本
Warning: 警告
Web address: 网址
What: 内容
What do you want to collect?: 您想采集什么？
What one of them is called: 这类事物叫什么
Whatever people have added or changed by hand. It outlasts every run, and can be undone.: 手动添加或修改的全部内容。它们不会被运行覆盖，并且可以撤销。
When: 时间
Whole number: 整数
Why: 原因
Write a query, or start from an example.: 输入查询，或从示例开始。
Year: 年份
'yes': 是
Yes or no: 是或否
You are here: 当前位置
You can undo it afterwards.: 保存后仍可撤销。
Your token lets you read, but not edit.: 您的令牌只能查看，不能修改。
'{kind}: {property} is {name}': '{property}为{name}的{kind}'
'{n} change|{n} changes': 换乘 {n} 次
'{n} entity|{n} entities': '{n} 个实体'
'{n} failing': '{n} 个失败'
'{n} h': '{n} 小时'
'{n} min': '{n} 分'
? '{n} page would be read differently, without being fetched again.|{n} pages would be read differently, without being fetched again.'
: '{n} 个网页的读取结果会改变，无需重新抓取。'
'{n} page|{n} pages': '{n} 个网页'
'{n} record|{n} records': '{n} 条记录'
'{n} request failed. The next run will try it again.|{n} requests failed. The next run will try them again.': '{n} 个请求失败，下次运行时会重试。'
'{n} request is left for the next run.|{n} requests are left for the next run.': 还有 {n} 个请求留待下次运行。
'{n} row|{n} rows': '{n} 行'
'{n} s': '{n} 秒'
'{n} site|{n} sites': '{n} 个网站'
'{n} source|{n} sources': '{n} 个来源'
'{n} waiting': '{n} 个待抓取'
“{label}” is no longer read from pages like this one.: 同类网页不再读取“{label}”。
