"""Units of measure and currencies, by their English and Chinese names in lower case."""

from kb_builder.values.words import MONTH_SPANS, SECONDS, table

# Each unit's size is in the first unit of its dimension. Where a name is in two dimensions, the earlier is meant.
SIZES = {
    "length": table({
        "m metre metres meter meters 米 公尺": "1",
        "km kms kilometre kilometres kilometer kilometers ㎞ 公里 千米": "1000",
        "cm centimetre centimetres centimeter centimeters cms ㎝ 厘米 公分": "0.01",
        "mm millimetre millimetres millimeter millimeters ㎜ 毫米": "0.001", "mi mile miles 英里 英哩": "1609.344",
        "ft foot feet ' ′ ’ 英尺": "0.3048", 'in inch inches " ″ ” 英寸': "0.0254", "yd yard yards": "0.9144",
        "nmi nautical_miles 海里": "1852",
    }),
    "area": table({
        "m² m2 m^2 ㎡ sqm sq_m sq.m sq._m square_metres square_meters square_metre square_meter": "1",
        "平方米 平米 平方公尺 平方 平": "1",
        "km² km2 ㎢ sq_km sq._km square_kilometres square_kilometers 平方公里 平方千米": "1000000",
        "cm² cm2 平方厘米": "0.0001",
        "ft² ft2 sqft sq_ft sq.ft sq._ft square_ft square_feet square_foot 平方英尺 平方呎": "0.09290304",
        "mi² mi2 sq_mi square_miles 平方英里": "2589988.110336", "ha hectare hectares 公顷 公頃": "10000",
        "acre acres 英亩": "4046.8564224", "亩 畝": "666.66666666666666667", "坪": "3.3057851239669421",
    }),
    "volume": table({
        "l litre litres liter liters 升 公升": "1", "ml millilitres milliliters cc cm³ cm3 毫升": "0.001", "cl": "0.01",
        "m³ m3 立方米": "1000", "gal gallon gallons 加仑": "3.785411784", "fl_oz": "0.0295735295625",
    }),
    "mass": table({
        "kg kgs kilogram kilograms kilo kilos ㎏ 公斤 千克": "1", "g gram grams 克 公克": "0.001",
        "mg milligrams 毫克": "0.000001", "t tonne tonnes metric_tons 吨 噸 公吨 公噸": "1000",
        "stone": "6.35029318", "carat carats 克拉": "0.0002",
        "lb lbs pound pounds 磅": "0.45359237", "oz ounce ounces 盎司": "0.028349523125", "斤 市斤": "0.5",
    }),
    "time": {name: str(size) for name, size in SECONDS.items() if name not in ("w", "m")} | {"ms": "0.001"},
    "calendar time": {name: str(size) for name, size in MONTH_SPANS.items()} | {"月": "1"},
    "speed": table({
        "km/h kph kmh 公里/小时 千米/小时 公里/时": "1", "mph": "1.609344", "m/s 米/秒": "3.6",
        "kn knot knots 节": "1.852",
    }),
    "power": table({"w watt watts 瓦": "1", "kw 千瓦": "1000", "mw 兆瓦": "1000000", "hp horsepower": "745.69987158"}),
    "energy": table({"kj 千焦": "1", "kcal 千卡 大卡": "4.184", "kwh 千瓦时": "3600", "wh": "3.6"}),
    "frequency": table({"hz": "1", "khz": "1000", "mhz": "1000000", "ghz": "1000000000"}),
    "data": table({
        "byte bytes 字节": "1", "kb kilobytes": "1e3", "mb megabytes": "1e6", "gb gigabytes": "1e9",
        "tb terabyte terabytes": "1e12",
        "kib": "1024", "mib": "1048576", "gib": "1073741824", "tib": "1099511627776",
    }),
    "temperature": table({"°c ℃ celsius 摄氏度 kelvin": "1", "°f ℉ fahrenheit 华氏度": "0.55555555555555555556"}),
    "share": table({"% percent per_cent 个百分点": "1", "‰": "0.1"}),
}  # fmt: skip
ZERO_POINTS = table({"°f ℉ fahrenheit 华氏度": "32", "kelvin": "273.15"})
SHORT_NAMES = {
    "length": {"呎": "ft", "吋": "in", "码": "yd"},
    "area": {"sf": "ft2", "ac": "acre", "呎": "ft2"},
    "mass": {"gm": "g", "gr": "g", "st": "stone"},
    "time": {"m": "min"},
    "calendar time": {"岁": "y", "歲": "y", "周岁": "y"},
    "data": {"k": "kb", "m": "mb", "兆": "mb", "g": "gb", "t": "tb"},
    "temperature": {"c": "°c", "f": "°f", "k": "kelvin"},
    "share": {"pct": "%", "pp": "%"},
    "money": {"p": "pence", "角": "jiao", "毛": "jiao"},
}
"""Names that mean these units only where it is known what a number measures."""
UNIT_CODES = {
    "GRM": "g", "KGM": "kg", "LBR": "lb", "ONZ": "oz", "MMT": "mm", "CMT": "cm", "MTR": "metres", "KMT": "km",
    "INH": "inches", "FOT": "ft", "SMI": "mi", "MTK": "m2", "FTK": "ft2", "MLT": "ml", "LTR": "l", "HUR": "h",
}  # fmt: skip
"""UN/CEFACT's codes, which schema.org's `unitCode` holds."""

_DOLLARS = "USD CAD AUD NZD HKD SGD TWD MXN"
_CODES = f"{_DOLLARS} CNY JPY EUR GBP CHF INR KRW RUB BRL SEK NOK DKK PLN ZAR THB AED MOP MYR VND"
CURRENCIES = {code.lower(): code for code in _CODES.split()} | table({
    "$ dollar dollars": _DOLLARS, "¥": "CNY JPY", "元 圆 圓 块 塊": "CNY TWD HKD", "rmb yuan cn¥ 人民币 人民幣": "CNY",
    "us$ 美元 美金": "USD", "c$ ca$ cdn$ cdn_$ 加元": "CAD", "a$ au$ 澳元": "AUD", "nz$": "NZD", "s$ 新币": "SGD",
    "hk$ 港元 港币 港幣": "HKD", "nt$ 新台币 新台幣 台币 台幣": "TWD", "€ euro euros 欧元 歐元": "EUR",
    "£ 英镑 英鎊": "GBP",
    "yen 円 日元 日币": "JPY", "₹ rs rs. rupees": "INR", "₩ 韩元 韩币": "KRW", "₽ 卢布": "RUB", "r$": "BRL",
    "฿ baht 泰铢": "THB", "zł": "PLN", "澳门元": "MOP", "ringgit": "MYR", "₫": "VND", "₺": "TRY",
    "kr": "SEK NOK DKK", "peso pesos": "MXN PHP ARS CLP COP",
})  # fmt: skip
"""The currencies that each sign may stand for."""
