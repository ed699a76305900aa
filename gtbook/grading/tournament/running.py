"""Playing all the pairings, and noting each in a journal from which a later run resumes."""

import contextlib
import json
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from tqdm import tqdm

from gtbook.grading.tournament.pairings import GameRecord, Outcome, Pairing, play

JOURNAL = "games.jsonl"
_WAITING = 10  # seconds, for a cluster or its workers
_TROUBLE = (
    "The Dask cluster at {} {}. Start it with its workers, or leave out --scheduler, and run the "
    "same command. Finished games are kept."
)


class Workers(NamedTuple):
    executor: Executor
    require_alive: Callable[[], None] = lambda: None


def _finished(journal: Path) -> dict[str, Outcome]:
    """A line that was cut short is played again."""
    found = {}
    for line in journal.read_bytes().splitlines() if journal.exists() else ():
        with contextlib.suppress(ValueError, TypeError, KeyError):
            entry = json.loads(line)
            games = [GameRecord(**game) for game in entry["games"]]
            found[entry["key"]] = Outcome(games, entry.get("attempts", {}))
    return found


@contextlib.contextmanager
def workers_for(jobs: int, scheduler: str | None) -> Iterator[Workers]:
    """Threads are enough here, as the players have processes of their own."""
    if not scheduler:
        with ThreadPoolExecutor(jobs) as threads:
            yield Workers(threads)
        return
    try:
        from distributed import Client
    except ImportError:
        raise ValueError("--scheduler needs Dask: pip install distributed") from None
    try:
        client: Any = Client(scheduler, timeout=_WAITING)  # type: ignore[no-untyped-call]
    except OSError:
        raise ValueError(_TROUBLE.format(scheduler, "does not answer")) from None
    last_seen = time.monotonic()

    def require_alive() -> None:
        nonlocal last_seen
        try:
            last_seen = time.monotonic() if client.nthreads() else last_seen
        except Exception:  # Dask has several classes of error for a lost connection.
            raise ValueError(_TROUBLE.format(scheduler, "has stopped")) from None
        if time.monotonic() - last_seen > _WAITING:
            raise ValueError(_TROUBLE.format(scheduler, "has no workers"))

    logging.disable()  # Dask logs a traceback for each message that it cannot send.
    try:
        with client:
            yield Workers(client.get_executor(pure=False), require_alive)
    finally:
        logging.disable(logging.NOTSET)


def run(pairings: Sequence[Pairing], journal: Path, workers: Workers) -> list[Outcome]:
    """Each pairing that is finished, which is all of them unless the run is interrupted."""
    done, keys = _finished(journal), [pairing.key for pairing in pairings]
    to_do = {key: pairing for key, pairing in zip(keys, pairings, strict=True) if key not in done}
    futures, ready = dict[Future[Outcome], str](), SimpleQueue[Future[Outcome]]()
    progress = tqdm(total=len(pairings), initial=len(pairings) - len(to_do), unit="pairing")
    with progress, journal.open("a", encoding="utf-8") as file:
        try:
            for key, pairing in to_do.items():
                futures[future := workers.executor.submit(play, pairing)] = key
                future.add_done_callback(ready.put)
            while futures:
                try:
                    future = ready.get(timeout=1)
                except Empty:
                    workers.require_alive()
                    continue
                key, outcome = futures.pop(future), future.result()
                done[key] = outcome
                games = [game._asdict() for game in outcome.games]
                line = json.dumps({"key": key, "attempts": outcome.attempts, "games": games})
                print(f"\n{line}", end="", file=file, flush=True)
                progress.update()
        except KeyboardInterrupt:
            pass
        except Exception:
            workers.require_alive()
            raise
        finally:
            for future in futures:
                future.cancel()
    return [done[key] for key in keys if key in done]
