"""Units of measure and currencies, and conversion between them."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from kb_builder.values import words
from kb_builder.values.reading import UnreadableError, compiled, one_of, plain
from kb_builder.values.unit_names import CURRENCIES, SIZES, ZERO_POINTS

MONEY = "money"
MAX_NAME = 30
BRACKETS = "()（）[]"


class Unit(NamedTuple):
    name: str
    dimension: str | None
    """None for a bare scale such as "thousands", and for a unit that is not known."""
    size: Decimal = Decimal(1)
    zero: Decimal = Decimal(0)
    currencies: frozenset[str] = frozenset()
    scale: int = 0
    """A power of ten: 万元 has 4."""
    per: "Unit | None" = None


_UNITS = {
    name: Unit(name, dimension, Decimal(size), Decimal(ZERO_POINTS.get(name, 0)))
    for dimension, sizes in reversed(SIZES.items())
    for name, size in sizes.items()
} | {name: Unit(name, MONEY, currencies=frozenset(codes.split())) for name, codes in CURRENCIES.items()}
_UNITS |= {
    name: Unit(name, MONEY, currencies=_UNITS["$"].currencies | {"EUR"}, scale=-2) for name in ("cent", "cents", "¢")
}
_UNITS |= {"pence": _UNITS["£"]._replace(name="pence", scale=-2), "jiao": _UNITS["元"]._replace(name="角", scale=-1)}

CURRENCY = one_of(CURRENCIES)
UNIT = one_of(_UNITS)
SCALE = one_of(words.SCALES)
SCALED_UNIT = one_of(name for name in _UNITS if name.startswith("千"))
"""Units whose name starts with a scale, as 千米 does."""
_ZEROS = r"(?:in )?(\D*?) ?(?:[x×] ?1,?|1,(?![\d,]+ )|['’,])?000(,000)?['’]?s?( \D*)?"


@lru_cache(maxsize=1024)
def unit_named(name: str) -> Unit:
    """Read a unit as a cell, a title or an ontology gives it: "km", 万元, "US$ millions", 元/平米."""
    folded = " ".join(plain(name).lower().split())
    if folded in _UNITS:
        return _UNITS[folded]
    if (spelt := _spelt_out(folded)) != folded:
        return unit_named(spelt)._replace(name=name)
    above, *below = compiled(r" ?/ ?|(?:^| )per |每").split(folded, maxsplit=1)
    if below:
        return unit_named(above)._replace(name=name, per=unit_named(below[0]))
    if scaled := compiled(rf"(?:in )?(?:({SCALE})(?: of)? ?(.*)|(.*?),? ?(?:in )?(?<![a-z])({SCALE}))").fullmatch(
        folded
    ):
        rest = scaled[2] or scaled[3] or ""
        # 百分制 and 千禧 only start like a scale.
        if rest in _UNITS or scaled[1] not in ("百", "千") or rest[:1] in f"{words.COUNTERS}户台辆亩股":
            bare = _UNITS.get(rest, Unit(name, None))
            return bare._replace(name=name, scale=words.SCALES.get(scaled[1] or scaled[4], 0))
    return Unit(name, None)


def _spelt_out(name: str) -> str:
    """Write the scale of "$m", "£'000" and "x1,000" as a word."""
    zeros = compiled(_ZEROS).fullmatch(name) if "000" in name else None
    if zeros and (not zeros[1] or zeros[1] in _UNITS):
        return f"{'million' if zeros[2] else 'thousand'} {zeros[1]}{zeros[3] or ''}"
    if (currency := name[:-1].rstrip()) in CURRENCIES and name[-1] in "mb":
        return f"{'million' if name[-1] == 'm' else 'billion'} {currency}"
    return "%" if name in ("百分比", "百分率", "百分点") else "?" if "分之" in name or name.endswith("分比") else name


def is_unit(text: str) -> bool:
    """Say whether it is a known unit or a scale and no more, in brackets or not."""
    name = text.strip(BRACKETS).lower()
    if not 0 < len(name) <= MAX_NAME or "1" <= name[0] <= "9":
        return False
    return unit_named(name).dimension is not None or _spelt_out(name).strip().removeprefix("in ") in words.SCALES


def is_subdivision(larger: Unit, smaller: Unit) -> bool:
    return larger.dimension is not None and larger.dimension == smaller.dimension and larger.size > smaller.size


def convert(amount: Decimal, given: Unit, wanted: Unit | None) -> Decimal:
    """With no unit wanted, only the scale is applied. Money is never changed into another currency."""
    amount = amount.scaleb(given.scale - (wanted.scale if wanted else 0))
    if wanted is None or wanted.dimension is None or given.dimension is None:
        return amount
    if given.dimension != wanted.dimension or (given.currencies and not given.currencies & wanted.currencies):
        raise UnreadableError(f"is in {given.name}, which cannot be converted to {wanted.name}")
    if given.per and wanted.per and given.per != wanted.per:
        amount /= convert(Decimal(1), given.per, wanted.per)
    elif (given.size, given.zero) == (wanted.size, wanted.zero):
        return amount
    converted = (amount - given.zero) * given.size / wanted.size + wanted.zero
    return Decimal(f"{converted:.12g}")
