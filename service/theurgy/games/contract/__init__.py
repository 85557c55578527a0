"""What a game declares, and what its rules are given. Games import the main types from here."""

from theurgy.games.contract.actions import Action as Action
from theurgy.games.contract.actions import Who as Who
from theurgy.games.contract.context import ActionContext as ActionContext
from theurgy.games.contract.events import Event as Event
from theurgy.games.contract.events import after as after
from theurgy.games.contract.events import counted as counted
from theurgy.games.contract.game import Game as Game
from theurgy.games.contract.game import Options as Options
from theurgy.games.contract.game import ScheduledJob as ScheduledJob
from theurgy.games.contract.game import Waiting as Waiting
from theurgy.games.contract.seats import Actor as Actor
from theurgy.games.contract.seats import Roster as Roster
from theurgy.games.contract.seats import Seat as Seat
