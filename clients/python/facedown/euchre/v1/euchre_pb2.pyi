from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class FarmersHand(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FARMERS_HAND_UNSPECIFIED: _ClassVar[FarmersHand]
    FARMERS_HAND_SWAP: _ClassVar[FarmersHand]
    FARMERS_HAND_REDEAL: _ClassVar[FarmersHand]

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
    RANK_SEVEN: _ClassVar[Rank]
    RANK_EIGHT: _ClassVar[Rank]
    RANK_NINE: _ClassVar[Rank]
    RANK_TEN: _ClassVar[Rank]
    RANK_JACK: _ClassVar[Rank]
    RANK_QUEEN: _ClassVar[Rank]
    RANK_KING: _ClassVar[Rank]
    RANK_ACE: _ClassVar[Rank]
    RANK_BENNY: _ClassVar[Rank]

class Phase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PHASE_UNSPECIFIED: _ClassVar[Phase]
    PHASE_NAME_BENNY: _ClassVar[Phase]
    PHASE_BLIND_LONER: _ClassVar[Phase]
    PHASE_FARMERS_HAND: _ClassVar[Phase]
    PHASE_FORCED_CLUB: _ClassVar[Phase]
    PHASE_FIRST_ROUND: _ClassVar[Phase]
    PHASE_SECOND_ROUND: _ClassVar[Phase]
    PHASE_DISCARD: _ClassVar[Phase]
    PHASE_DEFEND_ALONE: _ClassVar[Phase]
    PHASE_PARTNERS_BEST: _ClassVar[Phase]
    PHASE_LONERS_DISCARD: _ClassVar[Phase]
    PHASE_NO_ACE_NO_FACE: _ClassVar[Phase]
    PHASE_PLAY: _ClassVar[Phase]
    PHASE_OVER: _ClassVar[Phase]

class Action(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ACTION_UNSPECIFIED: _ClassVar[Action]
    ACTION_PASS: _ClassVar[Action]
    ACTION_CALL: _ClassVar[Action]
    ACTION_DISCARD: _ClassVar[Action]
    ACTION_PLAY: _ClassVar[Action]
    ACTION_NAME_BENNY: _ClassVar[Action]
    ACTION_BLIND_LONER: _ClassVar[Action]
    ACTION_CLAIM: _ClassVar[Action]
    ACTION_DEFEND_ALONE: _ClassVar[Action]
    ACTION_GIVE: _ClassVar[Action]
FARMERS_HAND_UNSPECIFIED: FarmersHand
FARMERS_HAND_SWAP: FarmersHand
FARMERS_HAND_REDEAL: FarmersHand
SUIT_UNSPECIFIED: Suit
SUIT_CLUBS: Suit
SUIT_DIAMONDS: Suit
SUIT_HEARTS: Suit
SUIT_SPADES: Suit
RANK_UNSPECIFIED: Rank
RANK_SEVEN: Rank
RANK_EIGHT: Rank
RANK_NINE: Rank
RANK_TEN: Rank
RANK_JACK: Rank
RANK_QUEEN: Rank
RANK_KING: Rank
RANK_ACE: Rank
RANK_BENNY: Rank
PHASE_UNSPECIFIED: Phase
PHASE_NAME_BENNY: Phase
PHASE_BLIND_LONER: Phase
PHASE_FARMERS_HAND: Phase
PHASE_FORCED_CLUB: Phase
PHASE_FIRST_ROUND: Phase
PHASE_SECOND_ROUND: Phase
PHASE_DISCARD: Phase
PHASE_DEFEND_ALONE: Phase
PHASE_PARTNERS_BEST: Phase
PHASE_LONERS_DISCARD: Phase
PHASE_NO_ACE_NO_FACE: Phase
PHASE_PLAY: Phase
PHASE_OVER: Phase
ACTION_UNSPECIFIED: Action
ACTION_PASS: Action
ACTION_CALL: Action
ACTION_DISCARD: Action
ACTION_PLAY: Action
ACTION_NAME_BENNY: Action
ACTION_BLIND_LONER: Action
ACTION_CLAIM: Action
ACTION_DEFEND_ALONE: Action
ACTION_GIVE: Action

class Rules(_message.Message):
    __slots__ = ("target", "max_hands", "stick_the_dealer", "canadian_loner", "lead_left_of_loner", "discard_upcard", "deck", "benny", "club_euchre", "blind_loner", "farmers_hand", "farmer_cards", "farmer_rank", "many_farmers", "partners_best", "defend_alone", "no_ace_no_face", "euchred_loner_points", "super_euchre")
    TARGET_FIELD_NUMBER: _ClassVar[int]
    MAX_HANDS_FIELD_NUMBER: _ClassVar[int]
    STICK_THE_DEALER_FIELD_NUMBER: _ClassVar[int]
    CANADIAN_LONER_FIELD_NUMBER: _ClassVar[int]
    LEAD_LEFT_OF_LONER_FIELD_NUMBER: _ClassVar[int]
    DISCARD_UPCARD_FIELD_NUMBER: _ClassVar[int]
    DECK_FIELD_NUMBER: _ClassVar[int]
    BENNY_FIELD_NUMBER: _ClassVar[int]
    CLUB_EUCHRE_FIELD_NUMBER: _ClassVar[int]
    BLIND_LONER_FIELD_NUMBER: _ClassVar[int]
    FARMERS_HAND_FIELD_NUMBER: _ClassVar[int]
    FARMER_CARDS_FIELD_NUMBER: _ClassVar[int]
    FARMER_RANK_FIELD_NUMBER: _ClassVar[int]
    MANY_FARMERS_FIELD_NUMBER: _ClassVar[int]
    PARTNERS_BEST_FIELD_NUMBER: _ClassVar[int]
    DEFEND_ALONE_FIELD_NUMBER: _ClassVar[int]
    NO_ACE_NO_FACE_FIELD_NUMBER: _ClassVar[int]
    EUCHRED_LONER_POINTS_FIELD_NUMBER: _ClassVar[int]
    SUPER_EUCHRE_FIELD_NUMBER: _ClassVar[int]
    target: int
    max_hands: int
    stick_the_dealer: bool
    canadian_loner: bool
    lead_left_of_loner: bool
    discard_upcard: bool
    deck: int
    benny: bool
    club_euchre: bool
    blind_loner: bool
    farmers_hand: FarmersHand
    farmer_cards: int
    farmer_rank: int
    many_farmers: bool
    partners_best: bool
    defend_alone: bool
    no_ace_no_face: bool
    euchred_loner_points: int
    super_euchre: bool
    def __init__(self, target: _Optional[int] = ..., max_hands: _Optional[int] = ..., stick_the_dealer: _Optional[bool] = ..., canadian_loner: _Optional[bool] = ..., lead_left_of_loner: _Optional[bool] = ..., discard_upcard: _Optional[bool] = ..., deck: _Optional[int] = ..., benny: _Optional[bool] = ..., club_euchre: _Optional[bool] = ..., blind_loner: _Optional[bool] = ..., farmers_hand: _Optional[_Union[FarmersHand, str]] = ..., farmer_cards: _Optional[int] = ..., farmer_rank: _Optional[int] = ..., many_farmers: _Optional[bool] = ..., partners_best: _Optional[bool] = ..., defend_alone: _Optional[bool] = ..., no_ace_no_face: _Optional[bool] = ..., euchred_loner_points: _Optional[int] = ..., super_euchre: _Optional[bool] = ...) -> None: ...

class Card(_message.Message):
    __slots__ = ("suit", "rank")
    SUIT_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    suit: Suit
    rank: Rank
    def __init__(self, suit: _Optional[_Union[Suit, str]] = ..., rank: _Optional[_Union[Rank, str]] = ...) -> None: ...

class Move(_message.Message):
    __slots__ = ("action", "card", "suit", "alone", "cards")
    ACTION_FIELD_NUMBER: _ClassVar[int]
    CARD_FIELD_NUMBER: _ClassVar[int]
    SUIT_FIELD_NUMBER: _ClassVar[int]
    ALONE_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    action: Action
    card: Card
    suit: Suit
    alone: bool
    cards: _containers.RepeatedCompositeFieldContainer[Card]
    def __init__(self, action: _Optional[_Union[Action, str]] = ..., card: _Optional[_Union[Card, _Mapping]] = ..., suit: _Optional[_Union[Suit, str]] = ..., alone: _Optional[bool] = ..., cards: _Optional[_Iterable[_Union[Card, _Mapping]]] = ...) -> None: ...

class Call(_message.Message):
    __slots__ = ("seat", "phase", "action", "suit", "alone")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    SUIT_FIELD_NUMBER: _ClassVar[int]
    ALONE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    phase: Phase
    action: Action
    suit: Suit
    alone: bool
    def __init__(self, seat: _Optional[int] = ..., phase: _Optional[_Union[Phase, str]] = ..., action: _Optional[_Union[Action, str]] = ..., suit: _Optional[_Union[Suit, str]] = ..., alone: _Optional[bool] = ...) -> None: ...

class Play(_message.Message):
    __slots__ = ("seat", "card")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARD_FIELD_NUMBER: _ClassVar[int]
    seat: int
    card: Card
    def __init__(self, seat: _Optional[int] = ..., card: _Optional[_Union[Card, _Mapping]] = ...) -> None: ...

class View(_message.Message):
    __slots__ = ("legal_moves", "hand", "trick", "played", "trick_winners", "calls", "phase", "seat", "dealer", "upcard", "turned_suit", "trump", "maker", "score", "rules", "hand_number", "alone", "sitting_out", "put_away", "received")
    LEGAL_MOVES_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    TRICK_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    TRICK_WINNERS_FIELD_NUMBER: _ClassVar[int]
    CALLS_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    DEALER_FIELD_NUMBER: _ClassVar[int]
    UPCARD_FIELD_NUMBER: _ClassVar[int]
    TURNED_SUIT_FIELD_NUMBER: _ClassVar[int]
    TRUMP_FIELD_NUMBER: _ClassVar[int]
    MAKER_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    HAND_NUMBER_FIELD_NUMBER: _ClassVar[int]
    ALONE_FIELD_NUMBER: _ClassVar[int]
    SITTING_OUT_FIELD_NUMBER: _ClassVar[int]
    PUT_AWAY_FIELD_NUMBER: _ClassVar[int]
    RECEIVED_FIELD_NUMBER: _ClassVar[int]
    legal_moves: _containers.RepeatedCompositeFieldContainer[Move]
    hand: _containers.RepeatedCompositeFieldContainer[Card]
    trick: _containers.RepeatedCompositeFieldContainer[Play]
    played: _containers.RepeatedCompositeFieldContainer[Play]
    trick_winners: _containers.RepeatedScalarFieldContainer[int]
    calls: _containers.RepeatedCompositeFieldContainer[Call]
    phase: Phase
    seat: int
    dealer: int
    upcard: Card
    turned_suit: Suit
    trump: Suit
    maker: int
    score: _containers.RepeatedScalarFieldContainer[int]
    rules: Rules
    hand_number: int
    alone: bool
    sitting_out: _containers.RepeatedScalarFieldContainer[int]
    put_away: _containers.RepeatedCompositeFieldContainer[Card]
    received: _containers.RepeatedCompositeFieldContainer[Card]
    def __init__(self, legal_moves: _Optional[_Iterable[_Union[Move, _Mapping]]] = ..., hand: _Optional[_Iterable[_Union[Card, _Mapping]]] = ..., trick: _Optional[_Iterable[_Union[Play, _Mapping]]] = ..., played: _Optional[_Iterable[_Union[Play, _Mapping]]] = ..., trick_winners: _Optional[_Iterable[int]] = ..., calls: _Optional[_Iterable[_Union[Call, _Mapping]]] = ..., phase: _Optional[_Union[Phase, str]] = ..., seat: _Optional[int] = ..., dealer: _Optional[int] = ..., upcard: _Optional[_Union[Card, _Mapping]] = ..., turned_suit: _Optional[_Union[Suit, str]] = ..., trump: _Optional[_Union[Suit, str]] = ..., maker: _Optional[int] = ..., score: _Optional[_Iterable[int]] = ..., rules: _Optional[_Union[Rules, _Mapping]] = ..., hand_number: _Optional[int] = ..., alone: _Optional[bool] = ..., sitting_out: _Optional[_Iterable[int]] = ..., put_away: _Optional[_Iterable[_Union[Card, _Mapping]]] = ..., received: _Optional[_Iterable[_Union[Card, _Mapping]]] = ...) -> None: ...

class Chance(_message.Message):
    __slots__ = ("dealer", "hands", "kitty", "score", "guessed", "single_hand")
    DEALER_FIELD_NUMBER: _ClassVar[int]
    HANDS_FIELD_NUMBER: _ClassVar[int]
    KITTY_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    GUESSED_FIELD_NUMBER: _ClassVar[int]
    SINGLE_HAND_FIELD_NUMBER: _ClassVar[int]
    dealer: int
    hands: _containers.RepeatedScalarFieldContainer[str]
    kitty: str
    score: _containers.RepeatedScalarFieldContainer[int]
    guessed: str
    single_hand: int
    def __init__(self, dealer: _Optional[int] = ..., hands: _Optional[_Iterable[str]] = ..., kitty: _Optional[str] = ..., score: _Optional[_Iterable[int]] = ..., guessed: _Optional[str] = ..., single_hand: _Optional[int] = ...) -> None: ...
