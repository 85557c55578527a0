import re
from graphlib import TopologicalSorter

from tests.support.processes import ROOT

SOURCE = ROOT / "clients/web/src"


def test_no_import_leads_back_to_its_file():
    """Imports of types count too."""
    files = {path.with_suffix(""): path for path in SOURCE.rglob("*.ts*")}
    imports = {}
    for module, path in files.items():
        named = re.findall(r'(?:from|import) "(\.[^"]*)"', path.read_text())
        imports[module] = {(path.parent / name).resolve() for name in named} & files.keys()
    assert SOURCE / "moves/Field" in imports[SOURCE / "moves/MoveForm"]
    TopologicalSorter(imports).prepare()
