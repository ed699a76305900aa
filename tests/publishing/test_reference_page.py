import re

import gtbook as gt
from gtbook.publishing.reference import reference_page


def test_every_public_function_and_class_has_its_call_and_its_docstring():
    entries = dict(re.findall(r"(?ms)^## (\S+)\n(.*?)(?=^## |\Z)", reference_page()))
    public = {name for name in dir(gt) if callable(getattr(gt, name))}
    assert public | {"unsound.deep"} <= entries.keys()
    for name in public:
        assert getattr(gt, name).__doc__.splitlines()[0] in entries[name]
    assert "gt.alphabeta(state" in entries["alphabeta"] and "gtbook." not in entries["alphabeta"]
