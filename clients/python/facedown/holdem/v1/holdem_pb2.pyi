from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Suit(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SUIT_UNSPECIFIED: _ClassVar[Suit]
    SUIT_CLUBS: _ClassVar[Suit]
    SUIT_DIAMONDS: _ClassVar[Suit]
    SUIT_HEARTS: _ClassVar[Suit]
    SUIT_SPADES: _ClassVar[Suit]

class Rank(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    RANK_UNSPECIFIED: _ClassVar[Rank]
    RANK_TWO: _ClassVar[Rank]
    RANK_THREE: _ClassVar[Rank]
    RANK_FOUR: _ClassVar[Rank]
    RANK_FIVE: _ClassVar[Rank]
    RANK_SIX: _ClassVar[Rank]
    RANK_SEVEN: _ClassVar[Rank]
    RANK_EIGHT: _ClassVar[Rank]
    RANK_NINE: _ClassVar[Rank]
    RANK_TEN: _ClassVar[Rank]
    RANK_JACK: _ClassVar[Rank]
    RANK_QUEEN: _ClassVar[Rank]
    RANK_KING: _ClassVar[Rank]
    RANK_ACE: _ClassVar[Rank]

class Street(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STREET_UNSPECIFIED: _ClassVar[Street]
    STREET_PREFLOP: _ClassVar[Street]
    STREET_FLOP: _ClassVar[Street]
    STREET_TURN: _ClassVar[Street]
    STREET_RIVER: _ClassVar[Street]

class Action(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ACTION_UNSPECIFIED: _ClassVar[Action]
    ACTION_CHECK: _ClassVar[Action]
    ACTION_CALL: _ClassVar[Action]
    ACTION_FOLD: _ClassVar[Action]
    ACTION_RAISE: _ClassVar[Action]
SUIT_UNSPECIFIED: Suit
SUIT_CLUBS: Suit
SUIT_DIAMONDS: Suit
SUIT_HEARTS: Suit
SUIT_SPADES: Suit
RANK_UNSPECIFIED: Rank
RANK_TWO: Rank
RANK_THREE: Rank
RANK_FOUR: Rank
RANK_FIVE: Rank
RANK_SIX: Rank
RANK_SEVEN: Rank
RANK_EIGHT: Rank
RANK_NINE: Rank
RANK_TEN: Rank
RANK_JACK: Rank
RANK_QUEEN: Rank
RANK_KING: Rank
RANK_ACE: Rank
STREET_UNSPECIFIED: Street
STREET_PREFLOP: Street
STREET_FLOP: Street
STREET_TURN: Street
STREET_RIVER: Street
ACTION_UNSPECIFIED: Action
ACTION_CHECK: Action
ACTION_CALL: Action
ACTION_FOLD: Action
ACTION_RAISE: Action

class Rules(_message.Message):
    __slots__ = ("limit", "seats", "hands", "small_blind", "big_blind", "stack")
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    HANDS_FIELD_NUMBER: _ClassVar[int]
    SMALL_BLIND_FIELD_NUMBER: _ClassVar[int]
    BIG_BLIND_FIELD_NUMBER: _ClassVar[int]
    STACK_FIELD_NUMBER: _ClassVar[int]
    limit: bool
    seats: int
    hands: int
    small_blind: int
    big_blind: int
    stack: int
    def __init__(self, limit: _Optional[bool] = ..., seats: _Optional[int] = ..., hands: _Optional[int] = ..., small_blind: _Optional[int] = ..., big_blind: _Optional[int] = ..., stack: _Optional[int] = ...) -> None: ...

class Card(_message.Message):
    __slots__ = ("suit", "rank")
    SUIT_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    suit: Suit
    rank: Rank
    def __init__(self, suit: _Optional[_Union[Suit, str]] = ..., rank: _Optional[_Union[Rank, str]] = ...) -> None: ...

class Move(_message.Message):
    __slots__ = ("action", "raise_to")
    ACTION_FIELD_NUMBER: _ClassVar[int]
    RAISE_TO_FIELD_NUMBER: _ClassVar[int]
    action: Action
    raise_to: int
    def __init__(self, action: _Optional[_Union[Action, str]] = ..., raise_to: _Optional[int] = ...) -> None: ...

class MoveRange(_message.Message):
    __slots__ = ("least", "most")
    LEAST_FIELD_NUMBER: _ClassVar[int]
    MOST_FIELD_NUMBER: _ClassVar[int]
    least: Move
    most: Move
    def __init__(self, least: _Optional[_Union[Move, _Mapping]] = ..., most: _Optional[_Union[Move, _Mapping]] = ...) -> None: ...

class PastMove(_message.Message):
    __slots__ = ("seat", "street", "action", "amount")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    STREET_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    street: Street
    action: Action
    amount: int
    def __init__(self, seat: _Optional[int] = ..., street: _Optional[_Union[Street, str]] = ..., action: _Optional[_Union[Action, str]] = ..., amount: _Optional[int] = ...) -> None: ...

class Shown(_message.Message):
    __slots__ = ("seat", "cards")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    cards: _containers.RepeatedCompositeFieldContainer[Card]
    def __init__(self, seat: _Optional[int] = ..., cards: _Optional[_Iterable[_Union[Card, _Mapping]]] = ...) -> None: ...

class View(_message.Message):
    __slots__ = ("legal_moves", "legal_ranges", "seat", "hole_cards", "board", "street", "pot", "to_call", "min_raise_to", "max_raise_to", "stacks", "bets", "live_seats", "history", "winnings", "button", "small_blind_seat", "big_blind_seat", "hand_number", "rules", "shown", "winners", "payoffs")
    LEGAL_MOVES_FIELD_NUMBER: _ClassVar[int]
    LEGAL_RANGES_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    HOLE_CARDS_FIELD_NUMBER: _ClassVar[int]
    BOARD_FIELD_NUMBER: _ClassVar[int]
    STREET_FIELD_NUMBER: _ClassVar[int]
    POT_FIELD_NUMBER: _ClassVar[int]
    TO_CALL_FIELD_NUMBER: _ClassVar[int]
    MIN_RAISE_TO_FIELD_NUMBER: _ClassVar[int]
    MAX_RAISE_TO_FIELD_NUMBER: _ClassVar[int]
    STACKS_FIELD_NUMBER: _ClassVar[int]
    BETS_FIELD_NUMBER: _ClassVar[int]
    LIVE_SEATS_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    WINNINGS_FIELD_NUMBER: _ClassVar[int]
    BUTTON_FIELD_NUMBER: _ClassVar[int]
    SMALL_BLIND_SEAT_FIELD_NUMBER: _ClassVar[int]
    BIG_BLIND_SEAT_FIELD_NUMBER: _ClassVar[int]
    HAND_NUMBER_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SHOWN_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    PAYOFFS_FIELD_NUMBER: _ClassVar[int]
    legal_moves: _containers.RepeatedCompositeFieldContainer[Move]
    legal_ranges: _containers.RepeatedCompositeFieldContainer[MoveRange]
    seat: int
    hole_cards: _containers.RepeatedCompositeFieldContainer[Card]
    board: _containers.RepeatedCompositeFieldContainer[Card]
    street: Street
    pot: int
    to_call: int
    min_raise_to: int
    max_raise_to: int
    stacks: _containers.RepeatedScalarFieldContainer[int]
    bets: _containers.RepeatedScalarFieldContainer[int]
    live_seats: _containers.RepeatedScalarFieldContainer[int]
    history: _containers.RepeatedCompositeFieldContainer[PastMove]
    winnings: _containers.RepeatedScalarFieldContainer[int]
    button: int
    small_blind_seat: int
    big_blind_seat: int
    hand_number: int
    rules: Rules
    shown: _containers.RepeatedCompositeFieldContainer[Shown]
    winners: _containers.RepeatedScalarFieldContainer[int]
    payoffs: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, legal_moves: _Optional[_Iterable[_Union[Move, _Mapping]]] = ..., legal_ranges: _Optional[_Iterable[_Union[MoveRange, _Mapping]]] = ..., seat: _Optional[int] = ..., hole_cards: _Optional[_Iterable[_Union[Card, _Mapping]]] = ..., board: _Optional[_Iterable[_Union[Card, _Mapping]]] = ..., street: _Optional[_Union[Street, str]] = ..., pot: _Optional[int] = ..., to_call: _Optional[int] = ..., min_raise_to: _Optional[int] = ..., max_raise_to: _Optional[int] = ..., stacks: _Optional[_Iterable[int]] = ..., bets: _Optional[_Iterable[int]] = ..., live_seats: _Optional[_Iterable[int]] = ..., history: _Optional[_Iterable[_Union[PastMove, _Mapping]]] = ..., winnings: _Optional[_Iterable[int]] = ..., button: _Optional[int] = ..., small_blind_seat: _Optional[int] = ..., big_blind_seat: _Optional[int] = ..., hand_number: _Optional[int] = ..., rules: _Optional[_Union[Rules, _Mapping]] = ..., shown: _Optional[_Iterable[_Union[Shown, _Mapping]]] = ..., winners: _Optional[_Iterable[int]] = ..., payoffs: _Optional[_Iterable[int]] = ...) -> None: ...

class Chance(_message.Message):
    __slots__ = ("cards", "guessed")
    CARDS_FIELD_NUMBER: _ClassVar[int]
    GUESSED_FIELD_NUMBER: _ClassVar[int]
    cards: str
    guessed: str
    def __init__(self, cards: _Optional[str] = ..., guessed: _Optional[str] = ...) -> None: ...
