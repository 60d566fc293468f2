"""What English and Chinese call people and places."""

import re

from kb_builder.ontology.chinese import COMMON, entry_for
from kb_builder.regexes import on_use

GIVEN_NAMES = frozenset(
    """Aaron Abigail Adam Adrian Ahmed Alan Albert Alex Alexander Alexandra Ali Alice Alicia Alison Amanda Amy Ana
    Andrea Andrew Andy Angela Ann Anna Anne Anthony Antonio Arthur Ashley Barbara Barry Ben Benjamin Bernard Beth Betty
    Beverly Bill Bob Bonnie Brad Bradley Brandon Brenda Brett Brian Brittany Bruce Bryan Carl Carla Carlos Carol
    Caroline Carolyn Catherine Chad Charles Charlie Charlotte Cheryl Chris Christian Christina Christine Christopher
    Cindy Claire Clara Colin Craig Curtis Cynthia Dale Dan Dana Daniel Danielle Danny Dave David Dean Debbie Deborah
    Debra Denise Dennis Derek Diana Diane Don Donald Donna Doris Dorothy Doug Douglas Dylan Earl Ed Edward Eileen Elaine
    Elena Elizabeth Ellen Emily Emma Eric Erica Erik Erin Ethan Eugene Eva Evan Evelyn Frances Francis Frank Fred
    Frederick Gabriel Gail Gary George Gerald Glenn Gloria Gordon Grace Graham Greg Gregory Hannah Hans Harold Harry
    Heather Heidi Helen Henry Holly Howard Hugh Ian Irene Isaac Isabel Ivan Jack Jackie Jacob Jacqueline Jake James
    Jamie Jan Jane Janet Janice Jason Jay Jean Jeff Jeffrey Jennifer Jenny Jeremy Jerry Jesse Jessica Jill Jim Jimmy
    Joan Joanna Joanne Joe Joel John Johnny Jon Jonathan Jorge Jose Joseph Josh Joshua Joyce Juan Judith Judy Julia
    Julian Julie Justin Karen Karl Kate Katherine Kathleen Kathryn Kathy Katie Keith Kelly Ken Kenneth Kevin Kim
    Kimberly Kristen Kurt Kyle Larry Laura Lauren Lawrence Lee Leo Leonard Leslie Liam Linda Lindsay Lisa Liz Lori Louis
    Louise Lucas Lucy Luis Luke Lynn Marc Marco Marcus Margaret Maria Marie Marilyn Mario Mark Martha Martin Mary Matt
    Matthew Megan Melanie Melissa Michael Michelle Miguel Mike Mohammed Molly Monica Nancy Natalie Nathan Neil Nicholas
    Nick Nicole Nina Noah Nora Norman Oliver Olivia Omar Oscar Owen Pamela Pat Patricia Patrick Paul Paula Pedro Pete
    Peter Phil Philip Pierre Priya Rachel Ralph Randy Ray Raymond Rebecca Richard Rick Rita Rob Robert Robin Roger Ron
    Ronald Rose Ross Roy Russell Ruth Ryan Sally Sam Samantha Samuel Sandra Sara Sarah Scott Sean Seth Shannon Sharon
    Sheila Shirley Simon Sophia Sophie Stanley Stephanie Stephen Steve Steven Stuart Sue Susan Suzanne Sylvia Tanya Tara
    Ted Teresa Terry Theresa Thomas Tim Timothy Tina Todd Tom Tony Tracy Travis Tyler Valerie Vanessa Victor Victoria
    Vincent Walter Wayne Wendy William Zach""".split()  # noqa: SIM905
)
HONORIFIC = on_use(
    r"^(?:Mrs?|Ms|Dr|Prof|Professor|Hon|Judge|Justice|Sir|Rev)\b|\b[JS]r\."
    r"|[A-Za-z],? (?:[A-Z]{1,2}\.){1,3}$|[a-z], [A-Z]$|^(?:[A-Z][a-z]+ )?(?:[A-Z]\. ?){1,2}[A-Z][a-z]+$"
    r"|^[A-Z][a-z]+ [A-Z]$|^[A-Z] [A-Z][a-z]+$|[A-Za-z], (?:[A-Z][a-z]+ )?(?:Judge|Justice|Professor)\.?$"
)
"""A title or initials, which make capitalised words a person's name."""
JOB_TITLE = on_use(
    r"(?:[\w.]+ ){0,3}(?:writer|correspondent|editor|reporter|contributor|columnist|staff|news|today(?: \w+)?)", re.I
)
"""What follows a name in a byline: a post, or the paper that it is with."""
SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范"
    "汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤康易乔赖文施洪辛柯庄温季鲁葛伍"
    "岳巩舒邢俞殷章倪牛樊翟梅傅路阮張劉陳楊黃趙吳孫馬羅鄭謝許韓鄧馮葉蘇呂盧鍾"
)
STATES = (
    "Alabama|Alaska|Arizona|Arkansas|California|Colorado|Connecticut|Delaware|Florida|Georgia|Hawaii|Idaho|Illinois|"
    "Indiana|Iowa|Kansas|Kentucky|Louisiana|Maine|Maryland|Massachusetts|Michigan|Minnesota|Mississippi|Missouri|"
    "Montana|Nebraska|Nevada|New (?:Hampshire|Jersey|Mexico|York)|(?:North|South) (?:Carolina|Dakota)|Ohio|Oklahoma|"
    "Oregon|Pennsylvania|Rhode Island|Tennessee|Texas|Utah|Vermont|(?:West )?Virginia|Washington|Wisconsin|Wyoming|"
    "United (?:States|Kingdom)|USA?|UK|Canada|Australia|England|Scotland|Wales|Ireland|India|China|Germany|France"
)
"""What ends the name of a town in English."""
CITIES = (
    "London|Manchester|Birmingham|Leeds|Glasgow|Edinburgh|Bristol|Dublin|Paris|Berlin|Toronto|Vancouver|Sydney|"
    "Melbourne|Singapore|Hong Kong|Los Angeles|San (?:Francisco|Diego|Jose|Antonio)|Chicago|Boston|Seattle|Houston|"
    "Dallas|Austin|Atlanta|Denver|Miami|Philadelphia|Phoenix|Portland|Remote|Albuquerque|Baltimore|Brooklyn|Buffalo|"
    "Charlotte|Cincinnati|Cleveland|Columbus|Detroit|Indianapolis|Jacksonville|Las Vegas|Louisville|Memphis|Milwaukee|"
    "Minneapolis|Nashville|New Orleans|Oakland|Omaha|Orlando|Pittsburgh|Raleigh|Richmond|Sacramento|Salt Lake|"
    "St\\.? Louis|Tampa|Tucson|Tulsa|Montreal|Ottawa|Calgary|Liverpool|Sheffield|Newcastle|Nottingham|Cardiff|Belfast|"
    "Oxford|Cambridge|Amsterdam|Brussels|Madrid|Barcelona|Rome|Milan|Munich|Vienna|Zurich|Stockholm|Tokyo|Beijing|"
    "Shanghai|Mumbai|Bangalore|Delhi|Dubai|Brisbane|Perth|Auckland"
)
PEOPLES = frozenset(
    """afghan african american arabic argentine asian australian austrian belgian brazilian british cajun canadian
    cantonese caribbean chinese colombian creole cuban czech danish dutch egyptian english ethiopian european filipino
    finnish french german greek hawaiian hungarian indian indonesian iranian irish israeli italian jamaican japanese
    korean latin lebanese malaysian mediterranean mexican moroccan nepalese nigerian norwegian pakistani persian
    peruvian polish portuguese russian scandinavian scottish spanish swedish swiss taiwanese thai turkish ukrainian
    vietnamese welsh""".split()  # noqa: SIM905
)
"""Words for a people, and so for its language, its food and its art."""
VENUES = (
    "Room|Hall|Floor|Suite|Center|Centre|Chambers?|Library|Building|Auditorium|Church|Hotel|Campus|Theat(?:er|re)|"
    "Courthouse|Annex|Online|Virtual|Teleconference|Zoom|Web[Ee]x"
)
ESTATES = (*"园園苑庭府城村邸湾里坊寓厦庄院轩居郡馆期", "小区", "国际", "广场", "大楼", "社区", "宿舍")
"""What ends the name of a housing estate or a building in Chinese."""
_OF_A_PLACE = rf"(?:{STATES}|{CITIES})(?: [A-Z][a-z]+)? (?!City|State)[A-Z\d]\w+"
_DIVISIONS = "省市区县州镇乡"
_RARE = 10


def kind_of_name(text: str) -> str | None:
    """Return what a short text has in common with others of its kind: a word for a people, or a place before a name."""
    words = text.split()
    if len(words) > 3 or not text.isascii() or not text[:1].isupper():
        return None
    if not PEOPLES.isdisjoint(word.strip(",()").casefold() for word in words):
        return "people"
    return "of a place" if words[1:] and re.fullmatch(_OF_A_PLACE, text) else None


def is_chinese_place(text: str) -> bool:
    """Say whether each run of characters is the name of a place, perhaps with the rest of an address's first part."""
    runs = re.findall(r"\w+", text)
    if not (0 < len(runs) < 4 and all(1 < len(run) < 8 for run in runs)):
        return False
    first = runs[0]
    # A city, a district or a county is mostly written without that word.
    if first[-1] in _DIVISIONS or any(_is_place(first + ending) for ending in ("", "市", "区", "县")):
        return True
    return _is_place(first[:2]) and (_is_place(first[2:]) or first[2:] in ("大陆", "内地"))


def is_chinese_word(text: str) -> bool:
    """Say whether it is an everyday word, such as 文化 or 高清, which only starts as a name does."""
    frequency, part_of_speech = entry_for(text)
    return len(text) == 2 and frequency >= COMMON and not part_of_speech.startswith("nr")


def _is_place(name: str) -> bool:
    frequency, part_of_speech = entry_for(name)
    return part_of_speech == "ns" and frequency >= _RARE and name not in ("东西", "南北")
