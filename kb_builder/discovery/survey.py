"""A region's sampled records and their slots, with what the evidence needs to know of their pages."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from propcache.api import cached_property

from kb_builder.discovery.headline import centre_of, titles_of
from kb_builder.discovery.regions import Region
from kb_builder.discovery.senses import Sense
from kb_builder.discovery.slots import Location, Sample, Slot
from kb_builder.discovery.slotting import slots_in
from kb_builder.ontology.words import fold
from kb_builder.wrappers.language import Field


@dataclass(eq=False)
class Survey:
    region: Region
    sample: Sample
    prospects: Mapping[Location, Collection[Sense]] = field(default_factory=dict)
    """For the slots that a survey of fewer records has shown well, the properties that they may still hold."""
    ruled_out: Collection[tuple[Field, Sense]] = ()
    """The cuts that such a survey has shown not to hold a property."""
    hopeless: set[tuple[Field, Sense]] = field(default_factory=set)
    """Those that this survey rules out for the next."""
    hopeful: dict[Location, dict[Sense, float]] = field(default_factory=dict)
    """The slots that have come near to being read as some property, with their best scores."""
    markups: dict[tuple[object, int], tuple[tuple[str, float], ...]] = field(default_factory=dict)
    """What the markup around an element of a sampled record says, once that has been asked."""

    @cached_property
    def slots(self) -> list[Slot]:
        return slots_in(self.region, self.sample)

    @cached_property
    def whole_page(self) -> bool:
        return self.region.layout == "page"

    @cached_property
    def page_titles(self) -> list[list[str]]:
        return [titles_of(sheet) for sheet, _ in self.sample]

    @cached_property
    def headlines(self) -> list[list[str]]:
        """For each record, the folded texts that name it: its page's titles and main heading, or its first lines."""
        if not self.whole_page:
            return [list(map(fold, sheet.outline.lines(spot.element)[:8])) for sheet, spot in self.sample]
        outlines = [sheet.outline for sheet, _ in self.sample]
        return [
            [*titles, *(fold(outline.text(element)) for element in outline.elements[centre : centre + 1])]
            for titles, centre, outline in zip(self.page_titles, self.centres, outlines, strict=True)
        ]

    @cached_property
    def centres(self) -> list[int]:
        return [centre_of(sheet, self.region.sheets) for sheet, _ in self.sample]
