"""One run of the preview, from taking a port to giving it back."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event, Thread

from qbank.model.findings import Finding
from qbank.preview.server import Request, listen
from qbank.preview.site import Site
from qbank.preview.watch import Stamps, saves, stamps

_SHUTDOWN_POLL = 0.05


@dataclass(frozen=True, slots=True)
class Session:
    url: str
    site: Site
    read: Stamps
    """The files as they were before the first reading, so that no save is missed."""
    stop: Event

    def follow(self) -> None:
        """Refresh the page after each save, until `stop` is set."""
        for _ in saves(self.site.root, self.read, self.stop):
            self.site.refresh()


def _respond(site: Site, request: Request) -> tuple[str, bytes] | None:
    state = site.state
    if request.posted is not None or request.name not in ("", "state"):
        return None
    if not request.name:
        return "text/html", state.page
    news = {} if request.query == state.stamp else state.news()
    return "application/json", json.dumps(news).encode()


@contextmanager
def serving(
    root: Path, port: int | None, secret: bool, describe: Callable[[Finding], str]
) -> Iterator[Session]:
    with (
        closing(Site(root, secret, describe)) as site,
        listen(partial(_respond, site), port, secret=secret) as server,
    ):
        session = Session(server.url, site, stamps(root), Event())
        site.refresh()
        Thread(target=server.serve_forever, args=(_SHUTDOWN_POLL,), daemon=True).start()
        try:
            yield session
        finally:
            server.shutdown()
