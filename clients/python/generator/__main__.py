"""`python -m generator`, run in clients/python."""

from generator.modules import GENERATED, modules, read_spec

for name, source in modules(read_spec()).items():
    (GENERATED / name).write_text(source, encoding="utf-8")
