"""From a browser to the service: a relay, a real nginx under a prefix, and another relay."""

from contextlib import ExitStack

from testbed.nginx import Nginx
from theurgy_client.relay import Fault, FaultRelay

MOVES, OFFERS = "/moves", "/legal-actions"
UNTIL_MENDED = 1000


class Network(ExitStack):
    def __init__(self, service, moves=MOVES):
        super().__init__()
        self.moves = moves
        """What the path of a move holds."""
        self._inner = self.enter_context(FaultRelay(service.apis[0].url))
        nginx = service.add(Nginx(service.folder, self._inner.url))
        self._outer = self.enter_context(FaultRelay(nginx.url))
        self.url = self._outer.url
        self._holds: list[Fault] = []

    def lose_answers(self):
        self._outer.lose_answer(self.moves, count=UNTIL_MENDED)

    def answer_502(self):
        """The move lands, and the 502 is nginx's own."""
        self._inner.lose_answer(self.moves, count=UNTIL_MENDED)

    def answer_503(self):
        """The move never arrives."""
        self._inner.refuse(503, self.moves, count=UNTIL_MENDED, retry_after=0)

    def refuse_moves(self):
        self._inner.refuse(400, self.moves, count=UNTIL_MENDED)

    def hold_answer(self):
        self._holds.append(self._inner.hold_answer(self.moves))
        return self._holds[-1]

    def hold(self, *paths):
        """In place of any other fault, and with no moment between in which a request could pass."""
        holds = [Fault("hold request", path) for path in paths]
        self._holds += holds

        def choose(request):
            return next((each for each in holds if each.matches(request.split(b"\r\n")[0])), None)

        self._outer.choose = choose
        self._clear()

    def mend(self):
        self._outer.choose = lambda request: None
        self._clear()
        while self._holds:
            self._holds.pop().released.set()

    def _clear(self):
        self._outer.clear()
        self._inner.clear()
