# What the library says, a sentence each. {} stands for a part that varies; {0}, {1}… put those parts in order.
'"kb-builder demo" grows one that does.': “kb-builder demo”可生成这样的知识库。
'"kb-builder extract --explain --class {} URL" shows what a page has.': “kb-builder extract --explain --class {0} 网址”可显示网页的内容。
'"{}" and "{}" are already one {}.': “{0}”和“{1}”已是同一个 {2}。
'"{}" cannot be a name.': “{0}”不能用作名称。
'"{}" cannot name a site.': “{0}”不能用作网站的名称。
'"{}" could be {}.': “{0}”可能是 {1}。
'"{}" counts its minutes from another hour.': “{0}”的分钟是从另一个钟点算起的。
'"{}" has a year that cannot be read.': “{0}”的年份无法读取。
'"{}" has no am or pm, where others beside it have.': “{0}”没有注明上午或下午，而同列的其他值有。
'"{}" has no year.': “{0}”缺少年份。
'"{}" has raised digits, which may be a power, cents or a footnote.': “{0}”带有上标数字，分不清是乘方、角分还是脚注。
'"{}" hides some of its digits.': “{0}”隐去了部分数字。
'"{}" holds more than one number.': “{0}”含有不止一个数字。
'"{}" is a code, not a number.': “{0}”是编号，不是数字。
'"{}" is a spreadsheet''s error.': “{0}”是电子表格的错误值。
'"{}" is already given on line {}.': “{0}”已在第 {1} 行给出。
'"{}" is counted in another era or calendar.': “{0}”用的是另一种纪年或历法。
'"{}" is cut short.': “{0}”被截短了。
'"{}" is in "{}", which is not known as a unit of {}.': “{0}”的单位是“{1}”，它不是已知的 {2} 单位。
'"{}" is longer than the limit of 100 years.': “{0}”超过 100 年的上限。
'"{}" is neither yes nor no.': “{0}”既不表示“是”，也不表示“否”。
'"{}" is no sum of money, where others beside it are.': “{0}”不是金额，而同列的其他值是。
'"{}" is not a cron line.': “{0}”不是 cron 表达式。
'"{}" is not a cron line: {}.': “{0}”不是 cron 表达式：{1}。
'"{}" is not a date.': “{0}”不是日期。
'"{}" is not a language tag such as en or zh.': “{0}”不是 en、zh 这样的语言标记。
'"{}" is not a length of time.': “{0}”不是一段时长。
'"{}" is not a number.': “{0}”不是数字。
'"{}" is not a real date.': “{0}”不是真实存在的日期。
'"{}" is not a time of day.': “{0}”不是时刻。
'"{}" is not a URL.': “{0}”不是网址。
'"{}" is not a whole number.': “{0}”不是整数。
'"{}" is not an http or https address.': “{0}”不是 http 或 https 网址。
'"{}" is not enough to tell which {} is meant.': 仅凭“{0}”无法确定是哪个 {1}。
'"{}" is not on the page {}.': 网页 {1} 上没有“{0}”。
'"{}" is what a spreadsheet shows for a longer value.': “{0}”是电子表格对较长数值的缩略显示。
'"{}" may be a fraction or a score.': “{0}”分不清是分数还是评分。
'"{}" may be in watts or in 万.': “{0}”分不清单位是瓦还是万。
'"{}" may have its day or its month first.': “{0}”分不清是日在前还是月在前。
A departure must be in the years {} to {}.: 出发时间须在 {0} 年到 {1} 年之间。
A label or synonym must be 1 to {} printable characters.: 名称或同义词须为 1 到 {0} 个可见字符。
A name can have up to {} characters.: 名称最多 {0} 个字符。
A query's name is up to 60 letters, digits, spaces, hyphens and underscores.: 查询的名称最多 60 个字符，可用文字、数字、空格、连字符和下划线。
A schedule's interval is 1s or more.: 定时的间隔至少为 1s。
A term is written :{}, a variable ?{} and a text "{}".: 本体中的词写作 :{0}，变量写作 ?{1}，文本写作 "{2}"。
A trip from {} to {} would start where it ends.: 从{0}到{1}的起点和终点相同。
A {} cannot be merged into a {}.: '{0} 不能并入 {1}。'
A {} has only one {}.: 一个 {0} 只能有一个 {1}。
'Add one that the site knows, with: seed.': 请先添加一个该网站收录的实体。
Add one, as NAME.yaml.: 请添加一个，命名为“名称.yaml”。
Add the class {}: 添加类 {0}
Add the property {} to {}: 为 {1} 添加属性 {0}
Add the synonym "{}" to {}: 为 {1} 添加同义词“{0}”
'All that was stored is safe: free some space and run this again.': 已保存的内容完好：请腾出空间后重试。
all their other values are equal: 其余的值全部相同
all their values together: 全部的值
'An example of {} does not fit it: {}': '{0} 的示例值不符合其类型：{1}'
Another class has a property "{}" of another type.: 另一个类已有不同类型的属性“{0}”。
Another process has taken over {}.: 另一个进程已接手 {0}。
Another record on the page has the same key and another {}.: 同一网页上另有一条标识相同、{0} 却不同的记录。
Another term is also called "{}", so <{}> goes by "{}".: 另一个词也叫“{0}”，因此 <{1}> 称为“{2}”。
Asking {} about "{}".: 正在向 {0} 查询“{1}”。
back to version {}: 恢复到版本 {0}
'Cannot connect to {}:{}: {}.': 无法连接 {0}:{1}：{2}。
Cannot read "{}" as a time of departure.: 无法把“{0}”识别为出发时间。
'Cannot read the file: {}.': 无法读取文件：{0}。
'Cannot write the file: {}.': 无法写入文件：{0}。
Change the key first.: 请先修改标识。
'Change this file first: it still uses what the edit removes.': 请先修改这个文件：它仍在使用将被删除的内容。
Choose another name, or remove it.: 请换一个名称，或先删除它。
Choose another name.: 请换一个名称。
Choose from {}.: 可选：{0}。
Click it again.: 请重新点击。
'correct {} {}: {}': 更正 {0} {1}：{2}
Did you mean "{}"?: 您是指“{0}”吗？
discovered: 自动发现
discovered again on {} pages: 根据 {0} 个网页重新发现
Does a BIND before it assign a variable that is already in use?: 前面是否有 BIND 给已在使用的变量赋值？
Edit {} has already been undone.: 第 {0} 次修改已被撤销。
Export as csv or jsonl.: 请导出为 csv 或 jsonl。
extended for {}: 为 {0} 扩充
fitted to a changed ontology or site config: 随本体或网站配置的改动而调整
Following the links to {}.: 正在打开指向 {0} 的链接。
For a term of the ontology, write :{}.: 本体中的词请写作 :{0}。
Give a locale with a country, such as en-GB.: 请在网站的设置中填写带国家的区域，如 en-GB。
Give a page that has.: 请换一个网页。
Give a value to compare {} with.: 请给出与 {0} 比较的值。
Give whole values, and one record in each example.: 请给出完整的值，每个示例只含一条记录。
Give {} a key (owl:hasKey).: 请为 {0} 设置标识。
If this is how the site says that it has none, give its words as "nothing_found".: 如果网站以此表示没有结果，请把它的措辞写入 nothing_found。
import {}: 导入 {0}
In SELECT, an aggregate is written ({}(…) AS ?name).: 在 SELECT 中，聚合要写作 ({0}(…) AS ?name)。
Indent with spaces, not tabs.: 请用空格缩进，不要用制表符。
It has no values.: 它没有任何值。
It has no {}, which is part of its key.: 缺少标识属性 {0}。
it is spelt like "{}": 写法与“{0}”相近
It may have been accepted already.: 它可能已被采纳。
'It needs five fields: minute, hour, day, month, weekday.': 它需要五个字段：分、时、日、月、星期。
it needs Java, which is not installed.: 需要安装 Java。
Its other requests stay due for the next run.: 其余请求留待下次运行。
Its records are kept.: 其记录予以保留。
Its records are set aside.: 其记录已搁置。
Its robots.txt cannot be read.: 无法读取它的 robots.txt。
its values fit the type of {}: 它的值符合 {0} 的类型
its wrapper cannot read some archived pages, so their records are kept.: 抽取规则读不出部分存档网页，原有记录予以保留。
Label {} "{}": 将 {0} 显示为“{1}”
Line {}: 第 {0} 行
Logging in failed.: 登录失败。
Look again, then edit.: 请重新核对后再修改。
Make it again.: 请重新修改。
Make it functional.: 请改为只有一个值。
Make the edit again.: 请重新修改。
merge {} {} into {}: 将 {0} {1} 并入 {2}
Name one by its id, or as {}.: 请给出它的编号，或写成 {0}。
Name one of them.: 请指明其中一个。
Name one, or make it a new property.: 请指定一个，或把它建为新属性。
No property is likely for "{}".: 没有哪个属性像是“{0}”。
No rule could be found that reads this value.: 找不到能读出这个值的规则。
No rule reads the examples of {}.: 没有规则能读出 {0} 的示例。
Only nested records are linked.: 只有嵌套的记录才会被链接。
Only the first {} characters of running text are studied.: 连续文本只学习前 {0} 个字符。
Give earlier examples.: 请给出位置更靠前的示例。
No titles, such as column headers or labels, were found beside values on this page.: 此网页的数据旁没有找到表头、标签之类的标题。
No whole answer came within the time limit of {} s.: '{0} 秒内没有收到完整的响应。'
none of its pages has given a record.: 它的网页都没有给出记录。
'none of its links fits "{}".': 它的链接都不符合“{0}”。
The page shows others in frames.: 此网页用框架显示其他网页。
'Give the address of one: {}': 请给出其中一个的地址：{0}
The page seems to be built by scripts.: 此网页似乎由脚本生成。
'A site config with "render: true" runs them.': '网站配置中写上 render: true 即可运行脚本。'
some lists go on in a way that was not found.: 有些列表还有后续页，但未找到翻页方式。
some pages break off before their end.: 有些网页没有传完就中断了。
requests that are redirected to {} count as not found.: 被重定向到 {0} 的请求按“未找到”处理。
The site asks to log in first.: 网站要求先登录。
Give its config a "login" or "cookies".: 请在其配置中写入 login 或 cookies。
The site gives the same records whatever it is asked.: 无论查询什么，网站都给出同样的记录。
Check the names of the fields in "url" or "form".: 请检查 url 或 form 中的字段名。
one name adds a word for the class: 其中一个名称多了表示类别的词
Only HTML, XML, JSON, CSV and plain text can be read.: 只能读取 HTML、XML、JSON、CSV 和纯文本。
only the spelling differs: 只是写法不同
ontology changed: 本体已更改
ontology loaded: 本体已载入
Page it with ORDER BY, LIMIT and OFFSET, or use the sparql command, which has no limit on rows.: 请用 ORDER BY、LIMIT 和 OFFSET 分页，或使用不限行数的 sparql 命令。
Put an OWL file, such as a .ttl, in this folder.: 请把 OWL 文件（如 .ttl）放入这个文件夹。
Query, line {}, column {}: 第 {0} 行第 {1} 列
Remove it from the class above.: 请到上级类中删除。
Remove or change that first.: 请先删除或修改它。
Remove the key of {}: 删除 {0} 的标识
Remove the synonym "{}" from {}: 删除 {1} 的同义词“{0}”
Remove {}: 删除 {0}
Rename {} to {}: 将 {0} 重命名为 {1}
robots.txt does not allow some of its pages, so they were left out.: robots.txt 不允许访问部分网页，已略过。
Save it as UTF-8.: 请另存为 UTF-8。
Save the file as Turtle first.: 请先把文件另存为 Turtle。
Save the ontology as Turtle, RDF/XML, OWL/XML or OWL functional syntax.: 请把本体保存为 Turtle、RDF/XML、OWL/XML 或 OWL 函数式语法。
Seed one that the site knows.: 请添加一个该网站收录的实体。
Seed one with "kb-builder seed {} PROPERTY=VALUE".: 请用“kb-builder seed {0} 属性=值”添加一个。
Seed the right {}, and merge this one into it.: 请先添加正确的 {0}，再把这一个并入。
seed {} {}: 添加 {0} {1}
'SERVICE is not allowed: a query cannot reach the network.': 不允许使用 SERVICE：查询不能访问网络。
Set the key of {} to {}: 将 {0} 的标识设为 {1}
'Set the type of {}: {}': 设置 {0} 的类型：{1}
site priorities changed: 网站优先级已更改
some pages have content, but no records that its wrapper reads.: 有些网页有内容，但没有抽取规则能读出的记录。
Some pages have gone.: 有些网页已不存在。
Some pages no longer give {}.: 有些网页不再提供 {0}。
SPARQL's quotes and punctuation are plain ASCII.: SPARQL 的引号和标点须用半角。
taught {}.{}: 手动指定 {0}.{1}
That text is no longer on the page.: 网页上已没有这段文字。
The answer has more than {} rows.: 结果超过 {0} 行。
'The answer has suddenly shrunk: {}.': 返回的内容骤减：{0}。
The answer is not valid HTTP.: 响应不是有效的 HTTP。
The answer was cut short or damaged.: 响应不完整或已损坏。
The archive has no page {}.: 存档中没有网页 {0}。
The base has no city, station or airport "{}".: 库中没有名为“{0}”的城市、车站或机场。
The base has no entity to ask the search form for.: 库中还没有可用于搜索的实体。
The base has no {} that a query can ask about.: 知识库中还没有可供查询的 {0}。
The base holds no stops, flights or coaches in the terms of the transport ontology.: 知识库中没有按交通本体描述的停站、航班或班车。
'The certificate of {} is not trusted: {}.': '{0} 的证书不受信任：{1}。'
'The check for inconsistency was not run: {}': 未能检查逻辑矛盾：{0}
The cron line "{}" names a day that never comes.: cron 表达式“{0}”指定的日期永远不会到来。
The disk is full or failing.: 磁盘已满或出现故障。
The file has changed since edit {}, and undoing it would lose that.: 第 {0} 次修改之后文件又有改动，撤销会丢失这些改动。
The file is empty.: 文件是空的。
The file is not text in any known encoding.: 文件不是任何已知编码的文本。
The file was changed while this edit was being made.: 修改期间文件被改动过。
The file's encoding is not UTF-8.: 文件的编码不是 UTF-8。
The key of {} names "{}", which is not declared as a property.: '{0} 的标识引用了未声明的属性“{1}”。'
'The keys are: {}.': 可用的键有：{0}。
The name "{}" is taken.: 名称“{0}”已被占用。
the names differ by one character: 名称只差一个字
The nearest text is "{}".: 最接近的文字是“{0}”。
The ontology already says that, so nothing was changed.: 本体中已是如此，未作改动。
The ontology declares no class.: 本体没有声明任何类。
The ontology has been changed since you opened it.: 您打开之后，本体已被改动。
The ontology has no class "{}".: 本体中没有类“{0}”。
The ontology has no class or property "{}".: 本体中没有类或属性“{0}”。
'The ontology is inconsistent: its axioms and individuals contradict each other.': 本体不一致：公理与个体相互矛盾。
The ontology was changed while this edit was being made.: 修改期间，本体已被改动。
The page has neither a search form nor records that the ontology knows.: 此网页既没有搜索框，也没有本体认识的记录。
The page has no text.: 网页上没有文字。
The page is already read that way, so nothing was changed.: 此网页已经这样读取，未作改动。
The page is larger than the limit of {} MB, once decompressed.: 网页解压后超过 {0} MB 的上限。
The page is not text.: 网页不是文本。
'The page is not valid JSON: {}.': 网页不是有效的 JSON：{0}。
'The page is not well-formed XML: {}.': 网页不是格式正确的 XML：{0}。
The page nests deeper than the limit of {} levels.: 网页的嵌套超过 {0} 层的上限。
The page redirects more than {} times.: 网页的重定向超过 {0} 次。
The page says that the site is unavailable.: 网页显示网站暂不可用。
The page {} cannot be opened.: 无法打开网页 {0}。
'The pages have changed, and the wrapper found for them is not used: {}.': 网页已改版，新发现的抽取规则未被采用：{0}。
The parameter ${} is declared, but the query does not use it.: 参数 ${0} 已声明，但查询没有用到。
The prefix "{}:" is not declared.: 前缀“{0}:”未声明。
'The query cannot be answered: {}.': 无法回答该查询：{0}。
The query ends before its closing "{}".: 查询缺少结尾的“{0}”。
The query is empty.: 查询是空的。
The query is incomplete, or assigns a variable that is already in use.: 查询不完整，或给已在使用的变量赋了值。
The query is longer than the limit of {} characters.: 查询超过 {0} 个字符的上限。
The query is nested too deeply, or chains too many patterns or operators.: 查询嵌套太深，或串联了太多的模式或运算符。
The query was stopped at the memory limit of {} MB.: 查询达到 {0} MB 的内存上限，已停止。
The query was stopped at the time limit of {} s.: 查询超过 {0} 秒的时限，已被终止。
The range of {}, "{}", is no XSD datatype.: '{0} 的值域“{1}”不是 XSD 数据类型。'
'The request failed: {}.': 请求失败：{0}。
The text to look for is longer than the limit of {} characters.: 要查找的文字超过了 {0} 个字符的上限。
The search form gave no records for entities in the base.: 用库中的实体搜索，没有得到任何记录。
'The server answered {}: there is no such page.': 服务器返回 {0}：网页不存在。
The site asks for the password again.: 网站再次要求输入密码。
The site config {} does not name the host {}.: 网站配置 {0} 没有列出主机 {1}。
The site no longer has this page, and too few others verify to believe it.: 网站上已没有这个网页，但通过校验的其他网页太少，暂不采信。
The site's robots.txt does not allow this page.: 网站的 robots.txt 不允许抓取此网页。
'The synonym "{}" clashes: it names {}, so context must decide.': 同义词“{0}”有歧义：它可指 {1}，只能依据上下文判断。
The unit "{}" of {} is not known, so nothing is converted.: 不认识 {1} 的单位“{0}”，因此不做换算。
The value "{}…" is longer than the {} characters of an Excel cell.: 值“{0}…”超过了 Excel 单元格 {1} 个字符的上限。
Their records are kept unless the next refresh finds them gone too.: 其记录暂予保留，下次刷新时仍不存在才会删除。
There is already a saved query "{}".: 已有名为“{0}”的查询。
There is no edit to undo.: 没有可撤销的修改。
There is no edit {} to undo.: 没有可撤销的第 {0} 次修改。
There is no edit {}.: 没有第 {0} 次修改。
There is no entity {}.: 没有实体 {0}。
There is no key "{}" here.: 此处没有“{0}”这个键。
There is no locale "{}".: 没有“{0}”这个区域。
There is no ontology here.: 这里还没有本体。
There is no run {}.: 没有第 {0} 次运行。
There is no site config here.: 这里还没有网站配置。
There is no suggestion "{}".: 没有建议“{0}”。
There is no wrapper {}.: 没有抽取规则 {0}。
There is no {} "{}".: 没有名为“{1}”的 {0}。
This change cannot be written in the file's syntax without a loss.: 这项修改无法用该文件的语法完整写出。
This change reaches an imported file outside the workspace.: 这项修改涉及工作区之外的导入文件。
This config is written in a way that only an edit of the file can change.: 这个配置的写法特殊，只能直接编辑文件来修改。
This is not an http or https address, or it holds a password.: 这不是 http 或 https 网址，或网址中含有密码。
'This is not valid YAML: {}.': 这不是有效的 YAML：{0}。
'This is not well-formed XML: {}.': 这不是格式正确的 XML：{0}。
This name is only an rdfs:label.: 这个名称只是 rdfs:label。
This site config exists already.: 这个网站配置已经存在。
This string has no closing quote.: 这个字符串缺少结尾的引号。
To allow it, add it to "hosts".: 如需允许，请把它加入 hosts。
To change it, first add the property "name" to its class.: 要修改它，请先为它的类添加属性“name”。
Try a page about one item, or write the ontology by hand.: 请换一个介绍单个条目的网页，或手工编写本体。
Try a tag such as en-GB or zh-CN.: 请填写 en-GB、zh-CN 这样的代码。
Try the same field in another record.: 请换一条记录，点击同一字段再试。
Undo later edits first, or make the opposite edit.: 请先撤销之后的修改，或做一次相反的修改。
undo {}: 撤销：{0}
Unexpected "{}".: 此处不应出现“{0}”。
Unexpected invisible character U+{}.: 出现了不可见字符 U+{0}。
Unexpected {} (U+{}).: 此处不应有 {0}（U+{1}）。
Use letters, digits and _, with a letter first.: 请使用文字、数字和下划线，并以文字开头。
Use letters, digits, "-" and "_".: 请使用文字、数字、“-”和“_”。
What it lacks is kept.: 缺少的部分予以保留。
What stands where the {}'s {} used to is no longer of the right type.: 原先是 {0} 的 {1} 的位置上，内容的类型已不对。
What they gave before is kept.: 此前的数据予以保留。
With GROUP BY or an aggregate, every plain variable in SELECT must be listed in GROUP BY.: 使用 GROUP BY 或聚合时，SELECT 中的每个普通变量都必须列在 GROUP BY 里。
WordNet has it as a synonym of "{}": WordNet 将它列为“{0}”的同义词
Write it like 30s, 15m, 6h or 7d.: 请写成 30秒、15分钟、6小时 或 7天。
'{} already has a property "{}".': '{0} 已有属性“{1}”。'
'{} belongs to no class, so it is never read.': '{0} 不属于任何类，因此不会被读取。'
'{} cannot be "{}", as its type is {} ({}).': '{0} 的类型是 {2}，不能取“{1}”（{3}）。'
'{} does not answer.': '{0} 没有响应。'
'{} gives {}.': '{0} 可提供 {1}。'
'{} goes on past "max_pages" ({}).': '{0} 的页数超过 max_pages（{1}）。'
'{} has asked for a long pause.': '{0} 要求暂停较长时间。'
'{} has asked not to be called before {}.': '{0} 要求在 {1} 之前不要访问。'
'{} has no key (owl:hasKey), so its entities are told apart by {}.': '{0} 没有设置标识，因此按 {1} 区分实体。'
'{} has no one class as its range, so it is read as text.': '{0} 的值域不是单一的类，因此按文本读取。'
'{} has no property "{}".': '{0} 没有属性“{1}”。'
'{} has no synonym "{}".': '{0} 没有同义词“{1}”。'
'{} has no value.': '{0} 没有值。'
'{} has several keys; ({}) is used.': '{0} 有多个标识，采用（{1}）。'
'{} has stopped after {} failures in a row.': '{0} 连续失败 {1} 次，已停止。'
'{} identifies a {}.': '{0} 是 {1} 的标识。'
'{} inherits {}.': '{1} 是 {0} 继承来的。'
'{} is a parameter: write ${}, or give this variable another name.': '{0} 是参数：请写成 ${1}，或给这个变量改名。'
'{} is in the key of {} but may have many values.': '{0} 是 {1} 的标识属性，却可有多个值。'
'{} is in the key of {}.': '{0} 是 {1} 的标识属性。'
'{} is inconsistent: nothing can meet all of its axioms.': '{0} 自相矛盾：没有任何事物能满足它的全部公理。'
'{} is needed by {}.': '{1} 仍要用到 {0}。'
'{} is not a class or property of the ontology.': '{0} 不是本体中的类或属性。'
'{} is not a whole IRI.': '{0} 不是完整的 IRI。'
'{} is not allowed: queries are read-only.': 不允许使用 {0}：查询是只读的。
'{} lacks its key ({}), so it is no seed.': '{0} 缺少标识（{1}），不能作为种子。'
'{} names the class "{}", which is not declared.': '{0} 引用了未声明的类“{1}”。'
'{} needs "{}".': '{0} 缺少“{1}”。'
'{} links to {}, which has no key or name, so no text can name one.': '{0} 链接到 {1}，而后者没有标识或名称，因此无法用文字指明其实体。'
'{} of its {} {} records have no key of their own, which is new.': 它的 {1} 条 {2} 记录中有 {0} 条没有自己的标识，以前不是这样。
'{} of {} samples agree with facts about the same entities': '{1} 个示例值中有 {0} 个与同一实体的已知事实一致'
'{} of {} samples are known values of {}': '{1} 个示例值中有 {0} 个是 {2} 的已知值'
'{}/{} has reached "max_requests" ({}), and grows no further.': '{0}/{1} 已达到 max_requests（{2}），不再扩展。'
