"""Small games for the tests, and the plain searches that nply must agree with."""

import random
from dataclasses import dataclass, field, replace
from functools import cache

import nply


@dataclass(frozen=True)
class Nim(nply.Game):
    stones: int = 10
    side: nply.Side = nply.FIRST

    def turn(self):
        return self.side

    def moves(self):
        return range(1, min(3, self.stones) + 1)

    def play(self, take):
        return replace(self, stones=self.stones - take, side=self.side.other)

    def outcome(self):
        return None if self.stones else nply.win(self.side.other)


def nim_with(stones=10, **methods):
    return type("Changed", (Nim,), methods)(stones)


@dataclass(frozen=True)
class Room:
    side: nply.Side
    exits: dict
    lead: int
    is_roll: bool


# Python gives the first two the same hash, and the next two; the last two read alike.
MOVES = [-1, -2, 0, 2**61 - 1, (1, "a"), None, 1.5, 7, "7"]


@dataclass(frozen=True)
class Maze(nply.Game):
    """A random graph, with extra turns, and with a hash that tells few of its positions apart."""

    rooms: list = field(compare=False, repr=False)
    at: int = 0

    def __hash__(self):
        return self.at % 5

    def turn(self):
        return self.rooms[self.at].side

    def moves(self):
        return list(self.rooms[self.at].exits)

    def play(self, move):
        return type(self)(self.rooms, self.rooms[self.at].exits[move])

    def outcome(self):
        room = self.rooms[self.at]
        if room.exits:
            return None
        ending = nply.by_margin(nply.FIRST, room.lead)
        return ending if self.has_margin else nply.Outcome(ending.winner)

    def evaluate(self):
        return self.at % 7 - 3


def maze(seed, *, has_margin=False, repeats=False, has_dice=False, size=60):
    dice = random.Random(seed)

    def room(at):
        is_end = at == size - 1 or (at > 8 and dice.random() < 0.2)
        targets = range(max(0, at - 4) if repeats else at + 1, min(size, at + 12))
        exits = {} if is_end else {move: dice.choice(targets) for move in dice.sample(MOVES, dice.randint(1, 4))}
        return Room(dice.choice(list(nply.Side)), exits, dice.randint(-3, 3), has_dice and dice.random() < 0.4)

    members = {"has_margin": has_margin, "repeats": repeats}
    if has_dice:
        members["is_chance"] = lambda self: self.rooms[self.at].is_roll
        members["chance_weight"] = lambda self, roll: 1 + MOVES.index(roll)
    return type("Maze", (Maze,), members)([room(at) for at in range(size)])


def children(position):
    return [] if position.outcome() else [position.play(move) for move in position.moves()]


def plain_counts(start, depth):
    counts, ply = [], [start]
    while len(counts) < depth and (ply := [child for position in ply for child in children(position)]):
        counts.append((len(ply), len(set(ply))))
    return counts


def sign(side):
    return 1 if side is nply.FIRST else -1 if side is nply.SECOND else 0


def plain_value(start, depth, evaluate=None):
    """Minimax, or expectiminimax, for the side to move. A win in N plies is 10000 - N, or with dice 1."""
    has_dice = type(start) is not nply.Position and type(start).is_chance is not nply.Game.is_chance

    @cache
    def value(position, ply):
        if ending := position.outcome():
            return sign(ending.winner) * (ending.margin or (1 if has_dice else 10000 - ply))
        if ply == depth:
            return sign(position.turn()) * (evaluate or type(position).evaluate)(position)
        values = {move: value(position.play(move), ply + 1) for move in position.moves()}
        if position.is_chance():
            weights = {roll: position.chance_weight(roll) for roll in values}
            return sum(weights[roll] * values[roll] for roll in values) / sum(weights.values())
        return (max if position.turn() is nply.FIRST else min)(values.values())

    return sign(start.turn()) * value(start, 0)
