import errno
import os
import stat
import sys
import unicodedata

import pytest

from byline import home
from byline.files import write_whole


@pytest.mark.skipif(os.name != "posix", reason="Windows lets few users make links")
def test_a_linked_file_is_written_where_it_really_is(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write_whole(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_bytes() == b"new"


def test_a_file_system_that_cannot_sync_a_folder_still_takes_files(tmp_path, monkeypatch):
    def refuse_folders(handle):
        if stat.S_ISDIR(os.fstat(handle).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fsync", refuse_folders)
    write_whole(tmp_path / "file", b"whole")
    assert (tmp_path / "file").read_bytes() == b"whole"


def test_on_a_mac_every_spelling_of_a_desk_shares_its_locks(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    spellings = ("Café", "café", unicodedata.normalize("NFD", "café"))
    assert len({home.local_name(tmp_path / name) for name in spellings}) == 1
