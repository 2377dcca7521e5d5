import nply
import open_spiel_game
import pyspiel
import pytest

DEPTHS = {
    "tic_tac_toe": 4,
    "connect_four": 4,
    "othello": 5,
    "checkers": 4,
    "breakthrough": 2,
    "chess": 3,
    "go(board_size=2)": 7,
    "hex(board_size=3)": 4,
    "mancala": 4,
    "dots_and_boxes": 3,
    "nim(pile_sizes=1;2;3)": 7,
    "pig(winscore=6)": 7,
    "backgammon": 3,
    "einstein_wurfelt_nicht": 1,
}


def own_counts(state, counts, ply=0):
    if ply < len(counts) and not state.is_terminal():
        actions = state.legal_actions()
        counts[ply] += len(actions)
        for action in actions if ply + 1 < len(counts) else []:
            own_counts(state.child(action), counts, ply + 1)
    return counts


@pytest.mark.parametrize(("name", "depth"), DEPTHS.items())
def test_a_tree_has_open_spiels_counts(name, depth):
    expected = own_counts(pyspiel.load_game(name).new_initial_state(), [0] * depth)
    assert [ply.nodes for ply in nply.count(open_spiel_game.load(name), depth)] == [it for it in expected if it]


def test_its_games_are_solved_and_its_dice_weighed():
    assert nply.solve(open_spiel_game.load("nim(pile_sizes=1;2;3,is_misere=False)")).result == "loss"
    rolling = open_spiel_game.load("pig(winscore=2,diceoutcomes=2,horizon=40)").play(0)
    assert [rolling.chance_weight(roll) for roll in rolling.moves()] == [1, 1]
    assert nply.check(rolling, games=1).games == 1


def test_an_unsuitable_game_is_refused():
    with pytest.raises(ValueError, match="nothing hidden"):
        open_spiel_game.load("kuhn_poker")
