import errno
import itertools
from pathlib import Path

import pytest

import gtbook as gt
from gtbook import limits
from gtbook.files import fingerprints, write_all

TREE = gt.tree([1, 2])


@pytest.mark.parametrize("read", [gt.load, gt.read_pdn])
def test_a_missing_binary_or_huge_file_is_refused(read, tmp_path):
    (tmp_path / "binary").write_bytes(bytes(range(1, 256)) + bytes(9))
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    for name, reason in ("none", "Cannot read"), ("binary", "not a text"), ("huge", "over 100 MB"):
        with pytest.raises(ValueError, match=reason):
            read(tmp_path / name)


@pytest.mark.parametrize("name", ["a.tree", "a.efg", "a.svg"])
def test_a_save_that_fails_halfway_leaves_the_old_file_whole(name, tmp_path, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / name).write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(ValueError, match="No space left"):
        gt.draw(TREE).save(path) if name == "a.svg" else gt.save(TREE, path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(name, "old")]


def test_a_save_into_a_missing_folder_or_over_a_folder_is_refused(tmp_path):
    for path in tmp_path / "missing" / "a.tree", tmp_path:
        with pytest.raises(ValueError, match="Cannot write"):
            gt.save(TREE, path)


def test_efg_is_known_by_its_first_words_whatever_the_file_is_called(tmp_path):
    gt.save(TREE, tmp_path / "a.efg")
    assert gt.load((tmp_path / "a.efg").rename(tmp_path / "a.txt")) == TREE


@pytest.mark.parametrize("call", [gt.load, gt.read_pdn, lambda path: gt.save(TREE, path)])
@pytest.mark.parametrize("path", [None, 12345, TREE])
def test_a_path_must_be_a_path(call, path):
    with pytest.raises(ValueError, match="name of a file"):
        call(path)


MARKS = ["utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252", *MARKS])
@pytest.mark.parametrize("text", ["7", "[é=1]", "[“ñ €”=–2]\r\n", "# Übung\n[1, 2]"])
def test_a_short_text_reads_in_every_encoding(tmp_path, encoding, text):
    (tmp_path / "a.tree").write_bytes(text.encode(encoding))
    assert gt.load(tmp_path / "a.tree") == gt.tree(text)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_is_heeded(tmp_path, encoding):
    (tmp_path / "a.tree").write_bytes("\ufeff[é=1]".encode(encoding))
    assert gt.load(tmp_path / "a.tree") == gt.tree("[é=1]")


def test_a_write_protected_file_is_refused(tmp_path):
    (path := tmp_path / "a.tree").write_text("mine")
    path.chmod(0o444)
    with pytest.raises(ValueError, match="write-protected"):
        gt.save(TREE, path)
    assert path.read_text() == "mine"


def contents(folder):
    return {str(p.relative_to(folder)): p.is_file() and p.read_text() for p in folder.rglob("*")}


@pytest.mark.parametrize("failure", [OSError(errno.EIO, "Input/output error"), KeyboardInterrupt()])
@pytest.mark.parametrize("step", range(6))
def test_several_files_change_together_or_not_at_all(tmp_path, monkeypatch, step, failure):
    for name in "abc":
        (tmp_path / name).write_text("old")
    before, seen = contents(tmp_path), fingerprints(tmp_path.iterdir())
    renames, rename = itertools.count(), Path.replace

    def fail_once(source, target):
        if next(renames) == step:
            raise failure
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", fail_once)
    wanted = {
        tmp_path / name: text
        for name, text in zip(["a", "new/d", "b", "c"], ["1", "2", None, "3"], strict=True)
    }
    with pytest.raises((ValueError, KeyboardInterrupt)):
        write_all(wanted, seen)
    assert contents(tmp_path) == before
    write_all(wanted, seen)
    assert contents(tmp_path) == {"a": "1", "c": "3", "new": False, str(Path("new/d")): "2"}


@pytest.mark.parametrize("name", ["there", "absent"])
def test_a_change_made_meanwhile_is_not_written_over(tmp_path, name):
    (tmp_path / "there").write_text("old")
    paths = [tmp_path / "there", tmp_path / "absent"]
    seen = fingerprints(paths)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(ValueError, match=f"{name} was changed while"):
        write_all(dict.fromkeys(paths, "new"), seen)
    assert contents(tmp_path) == before
