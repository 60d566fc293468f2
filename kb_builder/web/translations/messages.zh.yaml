# What the library says, a sentence each. {} stands for a part that varies; {0}, {1}… put those parts in order.
'"{}" and "{}" are already one {}.': “{0}”和“{1}”已是同一个 {2}。
'"{}" cannot be a name.': “{0}”不能用作名称。
'"{}" could be {}.': “{0}”可能是 {1}。
'"{}" has no year.': “{0}”缺少年份。
'"{}" holds more than one number.': “{0}”含有不止一个数字。
'"{}" is a code, not a number.': “{0}”是编号，不是数字。
'"{}" is neither yes nor no.': “{0}”既不表示“是”，也不表示“否”。
'"{}" is not a cron line.': “{0}”不是 cron 表达式。
'"{}" is not a date.': “{0}”不是日期。
'"{}" is not a length of time.': “{0}”不是一段时长。
'"{}" is not a number.': “{0}”不是数字。
'"{}" is not a real date.': “{0}”不是真实存在的日期。
'"{}" is not a time of day.': “{0}”不是时刻。
'"{}" is not a URL.': “{0}”不是网址。
'"{}" is not a whole number.': “{0}”不是整数。
'"{}" is not enough to tell which {} is meant.': 仅凭“{0}”无法确定是哪个 {1}。
'"{}" may have its day or its month first.': “{0}”分不清是日在前还是月在前。
A label or synonym must be 1 to {} printable characters.: 名称或同义词须为 1 到 {0} 个可见字符。
A query's name is up to 60 letters, digits, spaces, hyphens and underscores.: 查询的名称最多 60 个字符，可用文字、数字、空格、连字符和下划线。
A term is written :{}, a variable ?{} and a text "{}".: 本体中的词写作 :{0}，变量写作 ?{1}，文本写作 "{2}"。
A trip from {} to {} would start where it ends.: 从{0}到{1}的起点和终点相同。
A {} cannot be merged into a {}.: '{0} 不能并入 {1}。'
A {} has only one {}.: 一个 {0} 只能有一个 {1}。
Add the class {}: 添加类 {0}
Add the property {} to {}: 为 {1} 添加属性 {0}
Add the synonym "{}" to {}: 为 {1} 添加同义词“{0}”
all their other values are equal: 其余的值全部相同
all their values together: 全部的值
'An example of {} does not fit it: {}': '{0} 的示例值不符合其类型：{1}'
Another class has a property "{}" of another type.: 另一个类已有不同类型的属性“{0}”。
Another record on the page has the same key and another {}.: 同一网页上另有一条标识相同、{0} 却不同的记录。
Asking {} about "{}".: 正在向 {0} 查询“{1}”。
back to version {}: 恢复到版本 {0}
'Cannot connect to {}:{}: {}.': 无法连接 {0}:{1}：{2}。
Cannot read "{}" as a time of departure.: 无法把“{0}”识别为出发时间。
Change the key first.: 请先修改标识。
'Change this file first: it still uses what the edit removes.': 请先修改这个文件：它仍在使用将被删除的内容。
Choose another name.: 请换一个名称。
Click it again.: 请重新点击。
'correct {} {}: {}': 更正 {0} {1}：{2}
Did you mean "{}"?: 您是指“{0}”吗？
discovered: 自动发现
discovered again on {} pages: 根据 {0} 个网页重新发现
Edit {} has already been undone.: 第 {0} 次修改已被撤销。
extended for {}: 为 {0} 扩充
fitted to a changed ontology or site config: 随本体或网站配置的改动而调整
Following the links to {}.: 正在打开指向 {0} 的链接。
Give a locale with a country, such as en-GB.: 请在网站的设置中填写带国家的区域，如 en-GB。
Give a page that has.: 请换一个网页。
Give a value to compare {} with.: 请给出与 {0} 比较的值。
import {}: 导入 {0}
It has no values.: 它没有任何值。
It has no {}, which is part of its key.: 缺少标识属性 {0}。
it is spelt like "{}": 写法与“{0}”相近
It may have been accepted already.: 它可能已被采纳。
'It needs five fields: minute, hour, day, month, weekday.': 它需要五个字段：分、时、日、月、星期。
it needs Java, which is not installed.: 需要安装 Java。
Its other requests stay due for the next run.: 其余请求留待下次运行。
Its records are set aside.: 其记录已被搁置。
Its robots.txt cannot be read.: 无法读取它的 robots.txt。
its values fit the type of {}: 它的值符合 {0} 的类型
Label {} "{}": 将 {0} 显示为“{1}”
Line {}: 第 {0} 行
Look again, then edit.: 请重新核对后再修改。
Make it functional.: 请改为只有一个值。
Make the edit again.: 请重新修改。
merge {} {} into {}: 将 {0} {1} 并入 {2}
Name one of them.: 请指明其中一个。
No rule could be found that reads this value.: 找不到能读出这个值的规则。
No titles, such as column headers or labels, were found beside values on this page.: 此网页的数据旁没有找到表头、标签之类的标题。
No whole answer came within the time limit of {} s.: '{0} 秒内没有收到完整的响应。'
one name adds a word for the class: 其中一个名称多了表示类别的词
only the spelling differs: 只是写法不同
ontology changed: 本体已更改
ontology loaded: 本体已载入
Query, line {}, column {}: 第 {0} 行第 {1} 列
Remove it from the class above.: 请到上级类中删除。
Remove or change that first.: 请先删除或修改它。
Remove the key of {}: 删除 {0} 的标识
Remove the synonym "{}" from {}: 删除 {1} 的同义词“{0}”
Remove {}: 删除 {0}
Rename {} to {}: 将 {0} 重命名为 {1}
Seed one that the site knows.: 请添加一个该网站收录的实体。
seed {} {}: 添加 {0} {1}
'SERVICE is not allowed: a query cannot reach the network.': 不允许使用 SERVICE：查询不能访问网络。
Set the key of {} to {}: 将 {0} 的标识设为 {1}
'Set the type of {}: {}': 设置 {0} 的类型：{1}
site priorities changed: 网站优先级已更改
Some pages have gone.: 有些网页已不存在。
Some pages no longer give {}.: 有些网页不再提供 {0}。
SPARQL's quotes and punctuation are plain ASCII.: SPARQL 的引号和标点须用半角。
taught {}.{}: 手动指定 {0}.{1}
That text is no longer on the page.: 网页上已没有这段文字。
'The answer has suddenly shrunk: {}.': 返回的内容骤减：{0}。
The base has no city, station or airport "{}".: 库中没有名为“{0}”的城市、车站或机场。
The base has no entity to ask the search form for.: 库中还没有可用于搜索的实体。
'The check for inconsistency was not run: {}': 未能检查逻辑矛盾：{0}
The file has changed since edit {}, and undoing it would lose that.: 第 {0} 次修改之后文件又有改动，撤销会丢失这些改动。
The file was changed while this edit was being made.: 修改期间文件被改动过。
The name "{}" is taken.: 名称“{0}”已被占用。
the names differ by one character: 名称只差一个字
The ontology already says that, so nothing was changed.: 本体中已是如此，未作改动。
The ontology has been changed since you opened it.: 您打开之后，本体已被改动。
The ontology has no class "{}".: 本体中没有类“{0}”。
The ontology has no class or property "{}".: 本体中没有类或属性“{0}”。
The page has neither a search form nor records that the ontology knows.: 此网页既没有搜索框，也没有本体认识的记录。
The page is already read that way, so nothing was changed.: 此网页已经这样读取，未作改动。
'The pages have changed, and the wrapper found for them is not used: {}.': 网页已改版，新发现的抽取规则未被采用：{0}。
The prefix "{}:" is not declared.: 前缀“{0}:”未声明。
The query ends before its closing "{}".: 查询缺少结尾的“{0}”。
The query was stopped at the time limit of {} s.: 查询超过 {0} 秒的时限，已被终止。
The search form gave no records for entities in the base.: 用库中的实体搜索，没有得到任何记录。
'The server answered {}: there is no such page.': 服务器返回 {0}：网页不存在。
The site's robots.txt does not allow this page.: 网站的 robots.txt 不允许抓取此网页。
'The synonym "{}" clashes: it names {}, so context must decide.': 同义词“{0}”有歧义：它可指 {1}，只能依据上下文判断。
The unit "{}" of {} is not known, so nothing is converted.: 不认识 {1} 的单位“{0}”，因此不做换算。
Their records are kept unless the next refresh finds them gone too.: 其记录暂予保留，下次刷新时仍不存在才会删除。
There is already a saved query "{}".: 已有名为“{0}”的查询。
There is no edit {} to undo.: 没有可撤销的第 {0} 次修改。
There is no entity {}.: 没有实体 {0}。
There is no locale "{}".: 没有“{0}”这个区域。
There is no run {}.: 没有第 {0} 次运行。
There is no suggestion "{}".: 没有建议“{0}”。
There is no {} "{}".: 没有名为“{1}”的 {0}。
This is not an http or https address, or it holds a password.: 这不是 http 或 https 网址，或网址中含有密码。
This string has no closing quote.: 这个字符串缺少结尾的引号。
Try a page about one item, or write the ontology by hand.: 请换一个介绍单个条目的网页，或手工编写本体。
Try a tag such as en-GB or zh-CN.: 请填写 en-GB、zh-CN 这样的代码。
Try the same field in another record.: 请换一条记录，点击同一字段再试。
Undo later edits first, or make the opposite edit.: 请先撤销之后的修改，或做一次相反的修改。
undo {}: 撤销：{0}
Unexpected "{}".: 此处不应出现“{0}”。
Use letters, digits and _, with a letter first.: 请使用文字、数字和下划线，并以文字开头。
What it lacks is kept.: 缺少的部分予以保留。
What they gave before is kept.: 此前的数据予以保留。
WordNet has it as a synonym of "{}": WordNet 将它列为“{0}”的同义词
Write it like 30s, 15m, 6h or 7d.: 请写成 30秒、15分钟、6小时 或 7天。
'{} already has a property "{}".': '{0} 已有属性“{1}”。'
'{} belongs to no class, so it is never read.': '{0} 不属于任何类，因此不会被读取。'
'{} does not answer.': '{0} 没有响应。'
'{} gives {}.': '{0} 可提供 {1}。'
'{} has no key (owl:hasKey), so its entities are told apart by {}.': '{0} 没有设置标识，因此按 {1} 区分实体。'
'{} has no property "{}".': '{0} 没有属性“{1}”。'
'{} inherits {}.': '{1} 是 {0} 继承来的。'
'{} is in the key of {} but may have many values.': '{0} 是 {1} 的标识属性，却可有多个值。'
'{} is in the key of {}.': '{0} 是 {1} 的标识属性。'
'{} is inconsistent: nothing can meet all of its axioms.': '{0} 自相矛盾：没有任何事物能满足它的全部公理。'
'{} is needed by {}.': '{1} 仍要用到 {0}。'
'{} is not a class or property of the ontology.': '{0} 不是本体中的类或属性。'
'{} is not allowed: queries are read-only.': 不允许使用 {0}：查询是只读的。
'{} of {} samples agree with facts about the same entities': '{1} 个示例值中有 {0} 个与同一实体的已知事实一致'
'{} of {} samples are known values of {}': '{1} 个示例值中有 {0} 个是 {2} 的已知值'
