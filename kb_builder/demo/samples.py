"""The sample ontologies and site configs, and the folder in which the demo grows its base."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from kb_builder.errors import KbError

PORTS = {"rail": 8101, "air": 8102, "coach": 8103, "harbour": 8111, "inkwell": 8112, "qingzhu": 8113}
FILES = ("ontologies/transport.ttl", "site_configs/rail.yaml", "site_configs/air.yaml", "site_configs/coach.yaml")
MARKER = ".kb-builder-demo"
SAMPLE_URL = re.compile(rb"(?<=base_url: )http://127\.0\.0\.1:(\d+)")


def make_folder(folder: Path) -> None:
    """Make a new or empty folder the demo's. In one that is already, put back only the files that are missing."""
    if folder.exists() and not (folder / MARKER).exists() and (folder.is_file() or any(folder.iterdir())):
        raise KbError("This is not an empty folder, and the demo did not make it. Name a new one.", folder)
    (folder / "data").mkdir(parents=True, exist_ok=True)
    (folder / MARKER).touch()
    for name in FILES:
        if not (folder / name).exists():
            (folder / name).parent.mkdir(exist_ok=True)
            shutil.copyfile(_samples() / name, folder / name)


def configured_ports(folder: Path) -> dict[str, int]:
    configs = (folder / "site_configs").glob("*.yaml")
    return {path.stem: int(found[1]) for path in configs if (found := SAMPLE_URL.search(path.read_bytes()))}


def point_configs(folder: Path, urls: Mapping[str, str]) -> None:
    """Follow the sites to the ports that they got, leaving the rest of each config as it is."""
    for name, url in urls.items():
        path = folder / f"site_configs/{name}.yaml"
        config = path.read_bytes()
        if (moved := SAMPLE_URL.sub(url.encode(), config)) != config:
            path.write_bytes(moved)


def _samples() -> Path:
    """A wheel installs the samples beside the package. In a checkout they are at the top."""
    top = Path(__file__).parents[2]
    return top / "kb_builder_samples" if (top / "kb_builder_samples").is_dir() else top
