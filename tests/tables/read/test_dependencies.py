from theurgy.core.records import Record, replace
from theurgy.tables.read.dependencies import changed_paths, tracked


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
    assert tracked(lambda state: state.total(), State()) == (5, ("a", "b"))


def test_a_function_that_takes_the_whole_record_depends_on_all_of_it():
    assert tracked(lambda state: replace(state, a=7), State()) == (State(a=7), ("a", "b", "c"))
    assert tracked(lambda state: state, State()) == (State(), ("a", "b", "c"))


class Shelf(Record):
    items: dict[str, State]


def test_a_dict_tracked_by_item_depends_only_on_the_fields_that_were_read():
    shelf = Shelf(items={key: State() for key in "xyz"})

    def compute(shelf):
        return sum(item.a for item in shelf.items.values()) + shelf.items["y"].twice_b

    def is_stale(**items):
        return not changed_paths(shelf, Shelf(items=shelf.items | items)).isdisjoint(reads)

    total, reads = tracked(compute, shelf, ["items"])
    assert total == 7
    assert not is_stale(x=State(b=0), y=State(c=0))
    assert is_stale(z=State(a=0))
    assert is_stale(y=State(b=0))
    assert is_stale(w=State())


def test_the_same_items_in_another_order_are_a_change():
    x, y = State(), State()
    shelf = Shelf(items={"x": x, "y": y})

    listed, reads = tracked(lambda shelf: list(shelf.items), shelf, ["items"])

    assert listed == ["x", "y"]
    assert changed_paths(shelf, Shelf(items={"x": x, "y": y})).isdisjoint(reads)
    assert not changed_paths(shelf, Shelf(items={"y": y, "x": x})).isdisjoint(reads)


def test_comparing_a_tracked_item_is_still_right():
    shelf = Shelf(items={"x": State()})

    def compute(shelf):
        return isinstance(shelf.items["x"], State) and State() in shelf.items.values()

    assert tracked(compute, shelf, ["items"]) == (True, ("items",))
