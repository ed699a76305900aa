"""What a student's process may touch. The operating system enforces it.

nono restricts files, with Landlock on Linux and Seatbelt on macOS. Landlock says nothing of Unix
sockets or of a file's permissions, and before Linux 6.12 nothing of signals, so on Linux a seccomp
filter also refuses every system call that a computation does not need.
"""

import errno
import os
import site
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/share/zoneinfo /usr/share/fonts /System/Library
    /etc/ld.so.cache /etc/localtime /dev/urandom /proc/cpuinfo /sys/devices/system/cpu
"""
_CALLS = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 getdents64
    readlink readlinkat getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat umask
    rename renameat renameat2 ftruncate fsync fdatasync sendfile
    brk mmap munmap mremap mprotect madvise futex rseq set_robust_list set_tid_address
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack alarm setitimer getitimer restart_syscall
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait recvfrom
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage
    getpid getppid gettid getuid geteuid getgid getegid getrandom getrlimit uname sysinfo
    sched_yield sched_getaffinity exit exit_group
"""
_CLONE_THREAD = 0x10000


class Confinement:
    """The rules for students' processes. They are worked out once, and applied in each process."""

    def __init__(self, hides_gtbook: bool, folder: Path) -> None:
        """`folder` is an empty one that lasts as long as those processes."""
        import nono_py

        if not nono_py.is_supported():
            raise OSError(nono_py.support_info().details)
        self._calls = _system_call_filter() if sys.platform == "linux" else None
        ours = Path(__file__).resolve().parents[2]
        sites = site.getsitepackages([sys.prefix, sys.base_prefix])
        copies = {ours, *(Path(entry, "gtbook").resolve() for entry in [*sys.path, *sites])}
        hidden = {path for path in copies if path.exists()} if hides_gtbook else set()
        self.path = [_listable(entry, hidden, folder) for entry in _package_folders()]
        libraries = [Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
        roots = {*_package_folders(), *libraries, *map(Path, _SYSTEM.split()), ours, folder}
        self.readable = [part for root in roots for part in _without(root.resolve(), hidden)]

    def apply(self, scratch: Path) -> None:
        """Confine this process for good. It can then write in `scratch` alone."""
        import nono_py

        read, write = nono_py.AccessMode.READ, nono_py.AccessMode.READ_WRITE
        rules = nono_py.CapabilitySet()
        for path in self.readable:
            (rules.allow_path if path.is_dir() else rules.allow_file)(str(path), read)
        rules.allow_path(str(scratch), write)
        rules.allow_file(os.devnull, write)
        if not self._calls:  # On Linux the filter allows no socket at all.
            rules.block_network()
        nono_py.apply(rules)
        if self._calls:
            self._calls.load()
        sys.path[:] = map(str, self.path)


def _package_folders() -> list[Path]:
    """Python's own folders, and any other on its path into which packages are installed."""
    homes = [Path(prefix).resolve() for prefix in (sys.prefix, sys.base_prefix)]
    folders = [Path(entry).resolve() for entry in sys.path if Path(entry).is_dir()]
    return [
        folder
        for folder in folders
        if any(folder.glob("*.dist-info")) or any(home in folder.parents for home in homes)
    ]


def _without(root: Path, hidden: set[Path]) -> Iterator[Path]:
    """A rule can only allow a whole folder, so one that holds a hidden path is taken apart."""
    if any(root in path.parents for path in hidden):
        for child in root.iterdir():
            if not any(child.resolve() in (path, *path.parents) for path in hidden):
                yield from _without(child, set())
            elif not child.is_symlink():
                yield from _without(child, hidden)
    elif root.exists() and root not in hidden:
        yield root


def _listable(entry: Path, hidden: set[Path], folder: Path) -> Path:
    """`import` must list a folder. One that is taken apart is replaced by a folder of links."""
    if not any(entry in path.parents for path in hidden):
        return entry
    links = Path(tempfile.mkdtemp(dir=folder))
    for child in set(entry.iterdir()) - hidden:
        (links / child.name).symlink_to(child)
    return links


def _system_call_filter() -> Any:
    import fcntl
    import socket
    import termios

    from pyseccomp import ALLOW, EQ, ERRNO, LT, MASKED_EQ, Arg, SyscallFilter

    conditions = [
        ("clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD)),  # threads, but no processes
        ("prlimit64", Arg(2, EQ, 0)),  # to read a limit, but not to set one
        ("socketpair", Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM)),  # asyncio needs one.
        ("fcntl", Arg(1, LT, fcntl.F_SETOWN)),  # F_SETOWN could aim a signal at us.
        ("fcntl", Arg(1, EQ, fcntl.F_DUPFD_CLOEXEC)),
        *(("ioctl", Arg(1, EQ, n)) for n in (termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX)),
    ]
    # Before Linux 6.2, a file that is opened only to be read could still be emptied by O_TRUNC.
    for call, flags in ("open", 1), ("openat", 2):
        conditions.append((call, Arg(flags, MASKED_EQ, os.O_TRUNC, 0)))
        for mode in os.O_WRONLY, os.O_RDWR:
            conditions.append((call, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode)))
    # With "no such call" for an answer, the C library falls back on an older one.
    calls = SyscallFilter(ERRNO(errno.ENOSYS))
    for call in _CALLS.split():
        calls.add_rule(ALLOW, call)
    for call, condition in conditions:
        calls.add_rule(ALLOW, call, condition)
    return calls
