"""Each module declares the operations of one topic, for any game."""

from theurgy.api.operations import Operation
from theurgy.api.routes import actions, documents, events, starters, tables, tokens, views, webhooks
from theurgy.tables.rulebook import Rulebook


def operations_of(rulebook: Rulebook) -> list[Operation]:
    topics = (tables, starters, views, actions, events, documents, tokens, webhooks)
    return [operation for topic in topics for operation in topic.operations(rulebook)]
