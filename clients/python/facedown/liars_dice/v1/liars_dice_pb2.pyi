from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Rules(_message.Message):
    __slots__ = ("seats", "wild_ones")
    SEATS_FIELD_NUMBER: _ClassVar[int]
    WILD_ONES_FIELD_NUMBER: _ClassVar[int]
    seats: int
    wild_ones: bool
    def __init__(self, seats: _Optional[int] = ..., wild_ones: _Optional[bool] = ...) -> None: ...

class Move(_message.Message):
    __slots__ = ("count", "face", "challenge")
    COUNT_FIELD_NUMBER: _ClassVar[int]
    FACE_FIELD_NUMBER: _ClassVar[int]
    CHALLENGE_FIELD_NUMBER: _ClassVar[int]
    count: int
    face: int
    challenge: bool
    def __init__(self, count: _Optional[int] = ..., face: _Optional[int] = ..., challenge: _Optional[bool] = ...) -> None: ...

class Bid(_message.Message):
    __slots__ = ("seat", "count", "face")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    FACE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    count: int
    face: int
    def __init__(self, seat: _Optional[int] = ..., count: _Optional[int] = ..., face: _Optional[int] = ...) -> None: ...

class Cup(_message.Message):
    __slots__ = ("dice",)
    DICE_FIELD_NUMBER: _ClassVar[int]
    dice: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, dice: _Optional[_Iterable[int]] = ...) -> None: ...

class View(_message.Message):
    __slots__ = ("legal_moves", "seat", "dice", "dice_counts", "bids", "rules", "shown", "loser")
    LEGAL_MOVES_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    DICE_FIELD_NUMBER: _ClassVar[int]
    DICE_COUNTS_FIELD_NUMBER: _ClassVar[int]
    BIDS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SHOWN_FIELD_NUMBER: _ClassVar[int]
    LOSER_FIELD_NUMBER: _ClassVar[int]
    legal_moves: _containers.RepeatedCompositeFieldContainer[Move]
    seat: int
    dice: _containers.RepeatedScalarFieldContainer[int]
    dice_counts: _containers.RepeatedScalarFieldContainer[int]
    bids: _containers.RepeatedCompositeFieldContainer[Bid]
    rules: Rules
    shown: _containers.RepeatedCompositeFieldContainer[Cup]
    loser: int
    def __init__(self, legal_moves: _Optional[_Iterable[_Union[Move, _Mapping]]] = ..., seat: _Optional[int] = ..., dice: _Optional[_Iterable[int]] = ..., dice_counts: _Optional[_Iterable[int]] = ..., bids: _Optional[_Iterable[_Union[Bid, _Mapping]]] = ..., rules: _Optional[_Union[Rules, _Mapping]] = ..., shown: _Optional[_Iterable[_Union[Cup, _Mapping]]] = ..., loser: _Optional[int] = ...) -> None: ...

class Chance(_message.Message):
    __slots__ = ("cups",)
    CUPS_FIELD_NUMBER: _ClassVar[int]
    cups: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, cups: _Optional[_Iterable[str]] = ...) -> None: ...
