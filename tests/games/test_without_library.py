import gtbook as gt
from gtbook.games.without_library import WITHOUT_LIBRARY


def test_every_public_game_is_there_where_the_library_is_not():
    things = {name: getattr(gt, name) for name in gt.__all__}
    games = {
        name
        for name, thing in things.items()
        if isinstance(thing, type) and hasattr(thing, "moves") and hasattr(thing, "payoffs")
    }
    assert "Poker" in games and games <= WITHOUT_LIBRARY.keys()
