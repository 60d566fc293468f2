"""What English and Chinese call things. All that the value types know of a language is here or in `unit_names`."""

from typing import TypeVar

_V = TypeVar("_V")


def table(rows: dict[str, _V]) -> dict[str, _V]:
    """Give each of the words in a row that row's value. An underscore stands for a space."""
    return {word.replace("_", " "): value for words, value in rows.items() for word in words.split()}


BLANKS = frozenset(table({"n/a n.a. 暂无 暫無 暂无数据 暂无资料 暂无信息 暫無資料 暂缺 无数据 (空) #n/a": None}))
WITHHELD = (
    r"\(?not (?:specified|provided|stated)\)?|no data|\(none\)|please select|未(?:填写|提供|设置)|请选择"
    r"|(?:please )?(?:log|sign) ?in to (?:see|view)(?: \w+)?|请?登[录陆]后?(?:查看|可见)|会员可见"
    r"|loading(?:\.\.\.|…)|(?:正在加载中?|加载中)[.…]*"
)
"""A pattern for what a page shows in the place of a value that it does not give."""
OF_PROGRAMS = frozenset({"undefined", "null", "NULL", "NaN", "[object Object]"})
"""What a site's program writes for a value that it lacks. Only these spellings: Null and Nan are names."""
ABSENT = frozenset(table({"无 無 未知 不详 不詳 待定 none null nil na nan unknown tba tbd ? ?? ???": None}))
"""Blanks, except in text, where they may be meant: NA is Namibia."""
NOBODY = ABSENT - {"null", "nil", "na", "nan"}
"""Those that name no entity either."""

DITTO = frozenset({"〃", '"', "″", "''", "同上", "ditto", "Ditto"})
"""In a table, these stand for the value above."""

SPREADSHEET_ERRORS = frozenset({"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"})
SHORTENED = r"#{5,}|[1-9]\.\d{2,5}(?-i:E)\+1[1-9]"
"""A pattern for what a spreadsheet makes of a code that does not fit, as 9.78014E+12 of an ISBN."""

NAME_WORDS = ("name", "名称", "名稱", "姓名", "名字", "title", "标题", "標題", "label")

BOOLEANS = table({
    "true yes y t 1 on ✓ ✔ ☑ √ ✅ 是 有 对 對 真 可 可以 支持": "true",
    "false no n f 0 off ✗ ✘ ✕ × ☐ ❌ 否 不是 无 無 没有 沒有 错 錯 假 不可 不可以 不支持": "false",
})  # fmt: skip

SCALES = table({
    "hundred 百": 2, "thousand thousands k 千 仟": 3, "万 萬 w": 4, "lakh 十万 十萬": 5,
    "million millions mn mln mil mio 百万 百萬": 6, "crore 千万 千萬": 7, "亿 億 个亿": 8,
    "billion billions bn bln bil 十亿 十億": 9, "百亿 百億": 10, "千亿 千億": 11,
    "trillion trillions tn trn 万亿 萬億": 12,
})  # fmt: skip
"""Powers of ten."""
SCALE_LETTERS = {"m": 6, "mm": 6, "b": 9, "t": 12}
"""Scales only as capitals or in a sum of money: otherwise 5m is five metres."""
FREE = frozenset({"free", "free of charge", "免费", "免費"})
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING.split())}
DIGITS = "零〇一二三四五六七八九"
NUMERALS = DIGITS + "两兩十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟"
COUNTERS = "个個人名位次站层層楼樓间間件本页頁张張条條家座章集期届屆岁歲级級星号號整"
ORDINAL = "第"
OUT_OF = r"/|out of|of|per|每"
APPROXIMATELY = "多余餘"
UNTIL = r"[-–—~至到]|to"
LOW_END = r"^(?:min|minimum|low|lowest)\b|\w (?:min|from)$|最[低小少]|下限|低温"
HIGH_END = r"^(?:max|maximum|high|highest)\b|\w (?:max|to)$|最[高大多]|上限|高温"
"""In a keyword, these name one end of a range."""
PLUS_HALF = r"半| and a half"
REMARK = (
    r"(?:about|approx|approximately|avg|each|est|max|net|or|per|an?|only|incl|excl|plus|total|deep|high|long|tall|thick|wide|away|deg|degrees)$"
    r"|左右|上下|以[上下内內]|及以|起$|度$|半|[含不]含?税|一[个件份位人晚]"
)
"""What may follow a measure that leaves out its unit."""
SPOONS = r"(?:cups?|t(?:b|ea|able)?sp(?:oon)?s?)\b"
PERIODS = table({
    "hourly 时薪 時薪": "hour", "daily 日薪 日租": "day", "weekly pw 周薪 週薪": "week",
    "monthly pcm 月薪 月租": "month", "yearly annually annual per_annum p.a. 年薪 年租": "year",
})  # fmt: skip
BELOW_ZERO, BELOW_ZERO_AFTER = r"minus|negative|零下|南[纬緯]|西[经經]", r"below zero|° ?(?-i:[SW])"
FALL = (
    r"(?:down|fell|dropped|decreased?|declined?|loss|lost)(?: by| of)?|[▼▽↓⬇↘]"
    r"|(?:[降跌滑减減亏虧]|[减減]少|[亏虧][损損]|降低|下[调調])[了约約]?"
)
FALL_AFTER = r"loss|decrease|decline|drop|lower|[▼▽↓⬇↘]|-$"
CHANGE = (
    r"\b(?:change|chg|growth|gain|profit|net income|yoy)\b|\+/[-−]"
    r"|[涨漲][跌幅]|增[长長速幅减減]|[变變][动動化]|同比|[环環]比|利[润潤]|盈[亏虧利]"
)
"""In a keyword, these name a number that may go either way."""

MONTHS = table({
    "january jan": 1, "february feb": 2, "march mar": 3, "april apr": 4, "may": 5, "june jun": 6, "july jul": 7,
    "august aug": 8, "september sept sep": 9, "october oct": 10, "november nov": 11, "december dec": 12,
})  # fmt: skip
WEEKDAY = (
    r"(?:\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)\b\.?"
    r"|(?:星期|周|週|礼拜)[一二三四五六日天])"
)
DAY_SUFFIX = r"(?:st|nd|rd|th)"
REPUBLIC = ("民国", "民國")
YEAR_MARK, MONTH_MARK, DAY_MARK = "年", "月", "[日号號]"
NEAR_DAYS = table({
    "大前天": -3, "day_before_yesterday 前天": -2, "yesterday 昨天 昨日": -1, "today 今天 今日": 0,
    "tomorrow 明天 明日": 1, "day_after_tomorrow 后天 後天": 2, "大后天 大後天": 3,
})  # fmt: skip
NEAR_YEARS = table({"前年": -2, "last_year 去年": -1, "this_year 今年": 0, "next_year 明年": 1})
OTHER_CALENDAR = (
    r"(?:公元前|[农農阴陰旧舊][历曆]|明治|大正|昭和|平成|令和|康熙|雍正|乾隆|嘉庆|道光|咸丰|同治|光绪|宣统) ?[:：]?"
)
OTHER_ERA = r"(?-i:B\.?C\.?(?:E\.?)?|AH)(?!\w)"
"""The first stands before a date, and the second after it."""
NOW = r"just now|moments ago|刚刚|剛剛"
AGO = r"ago\b|[以之]?前"
AT = r"at|@"
CHINESE_OFFSET_HOURS = 8
"""Where "today" is reckoned when it is said in Chinese."""

MORNING = r"凌晨|清晨|早上|早晨|上午"
MIDDAY = r"中午"
AFTERNOON = r"下午|午后|傍晚|黄昏"
NIGHT = r"晚上|晚间|夜里|夜间|深夜|半夜|午夜|(?<![最\d])晚"
PERIOD_NAMES = table({"am a.m. morning": "上午", "pm p.m. afternoon": "下午", "evening night tonight": "晚上"})
"""Each is read as its Chinese name is."""
OFF_THE_HOUR = r"\b(?:past|(?:quarter|five|ten|twenty) to)\b|(?<!时)差|[点點][过過]"
NAMED_HOURS = {"noon": 12, "midday": 12, "midnight": 0}
HOUR_MARK, MINUTE_MARK, SECOND_MARK = "[点點时時]", "分", "秒"
HOUR_PARTS = {"半": 30, "一刻": 15, "三刻": 45, "整": 0}
ZONES = table({
    "Z UTC GMT": "Z", "EST CDT": "-05:00", "EDT": "-04:00", "MDT": "-06:00", "MST PDT": "-07:00", "PST": "-08:00",
    "CET": "+01:00", "CEST EET": "+02:00", "HKT SGT": "+08:00", "JST KST": "+09:00", "AEST": "+10:00",
    "ET CT MT PT CST BST IST": "",  # these name several offsets
})  # fmt: skip

SECONDS = table({
    "s sec secs second seconds 秒 秒钟 秒鐘": 1,
    "m min mins minute minutes 分 分钟 分鐘": 60,
    "h hr hrs hour hours 时 時 小时 小時 钟头 鐘頭": 3600,
    "d day days 天 日": 86400,
    "w wk wks week weeks 周 週 星期": 604800,
})  # fmt: skip
MONTH_SPANS = table({"mo mos month months 个月 個月": 1, "y yr yrs year years 年": 12})
AMOUNT_WORDS = {"half an": 0.5, "half a": 0.5, "half": 0.5, "an": 1, "a": 1, "半": 0.5, **NUMBER_WORDS}
CLOCK_UNITS = r"min(?:ute)?s?\b|分[钟鐘]"
AND_A_HALF = r"[个個]半|and a half "
PARTIAL_AMOUNT = r"\b(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty-?|hundred(?: and)?|(?:quarter|third)s? of)"
"""Before an amount in words, these show that it is only the end of one."""
PIECES = r"[个個]"
AND = r"and|零|又"
