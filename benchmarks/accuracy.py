"""Run the corpus's scorer, and give each set's figures for all sites, the working ones and those set aside.

python -m benchmarks.accuracy CORPUS [--taught]
"""

import re
import subprocess
import sys
from pathlib import Path
from statistics import mean


def main(corpus, *options):
    command = [sys.executable, corpus / "score.py", "--each", "--command", f"{sys.executable} -m kb_builder", *options]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    sites = {name: (float(p), float(f1)) for name, p, f1 in re.findall(r"(\S+/\S+) +P (\S+) R \S+ F1 (\S+)", printed)}
    print(printed[printed.index("set   ") :])
    for folder in sorted((corpus / "sites").iterdir()):
        names = [f"{folder.name}/{site.name}" for site in sorted(folder.iterdir())]
        for part, chosen in (("working", set(names) - set(names[2::3])), ("set aside", names[2::3])):
            if scores := [sites[name] for name in chosen if name in sites]:
                precision, f1 = map(mean, zip(*scores, strict=True))
                print(f"{folder.name:10}{part:10}{len(scores):3} sites  precision {precision:.2f}  F1 {f1:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
