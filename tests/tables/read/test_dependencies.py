from theurgy.core.records import Record, replace
from theurgy.tables.read.dependencies import tracked


class State(Record):
    a: int = 1
    b: int = 2
    c: int = 3

    @property
    def twice_b(self):
        return 2 * self.b

    def total(self):
        return self.a + self.twice_b


def test_reads_through_methods_and_properties_count():
    assert tracked(lambda state: state.total(), State()) == (5, {"a", "b"})


def test_a_function_that_takes_the_whole_record_depends_on_all_of_it():
    assert tracked(lambda state: replace(state, a=7), State()) == (State(a=7), {"a", "b", "c"})
    assert tracked(lambda state: state, State()) == (State(), {"a", "b", "c"})
