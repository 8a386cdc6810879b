from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PlayRequest(_message.Message):
    __slots__ = ("hello", "answers")
    HELLO_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    hello: Hello
    answers: Answers
    def __init__(self, hello: _Optional[_Union[Hello, _Mapping]] = ..., answers: _Optional[_Union[Answers, _Mapping]] = ...) -> None: ...

class PlayResponse(_message.Message):
    __slots__ = ("welcome", "last_views", "closed_tables", "turns", "padding")
    WELCOME_FIELD_NUMBER: _ClassVar[int]
    LAST_VIEWS_FIELD_NUMBER: _ClassVar[int]
    CLOSED_TABLES_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    PADDING_FIELD_NUMBER: _ClassVar[int]
    welcome: Welcome
    last_views: _containers.RepeatedCompositeFieldContainer[LastView]
    closed_tables: _containers.RepeatedScalarFieldContainer[int]
    turns: Turns
    padding: bytes
    def __init__(self, welcome: _Optional[_Union[Welcome, _Mapping]] = ..., last_views: _Optional[_Iterable[_Union[LastView, _Mapping]]] = ..., closed_tables: _Optional[_Iterable[int]] = ..., turns: _Optional[_Union[Turns, _Mapping]] = ..., padding: _Optional[bytes] = ...) -> None: ...

class Hello(_message.Message):
    __slots__ = ("token", "tables", "observes")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    TABLES_FIELD_NUMBER: _ClassVar[int]
    OBSERVES_FIELD_NUMBER: _ClassVar[int]
    token: str
    tables: int
    observes: bool
    def __init__(self, token: _Optional[str] = ..., tables: _Optional[int] = ..., observes: _Optional[bool] = ...) -> None: ...

class Welcome(_message.Message):
    __slots__ = ("game", "view_type", "move_type", "descriptors")
    GAME_FIELD_NUMBER: _ClassVar[int]
    VIEW_TYPE_FIELD_NUMBER: _ClassVar[int]
    MOVE_TYPE_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTORS_FIELD_NUMBER: _ClassVar[int]
    game: str
    view_type: str
    move_type: str
    descriptors: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, game: _Optional[str] = ..., view_type: _Optional[str] = ..., move_type: _Optional[str] = ..., descriptors: _Optional[_Iterable[bytes]] = ...) -> None: ...

class Turns(_message.Message):
    __slots__ = ("turn_ids", "table_ids", "views", "seeds", "move_time", "time_left")
    TURN_IDS_FIELD_NUMBER: _ClassVar[int]
    TABLE_IDS_FIELD_NUMBER: _ClassVar[int]
    VIEWS_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    MOVE_TIME_FIELD_NUMBER: _ClassVar[int]
    TIME_LEFT_FIELD_NUMBER: _ClassVar[int]
    turn_ids: _containers.RepeatedScalarFieldContainer[int]
    table_ids: _containers.RepeatedScalarFieldContainer[int]
    views: _containers.RepeatedScalarFieldContainer[bytes]
    seeds: _containers.RepeatedScalarFieldContainer[int]
    move_time: float
    time_left: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, turn_ids: _Optional[_Iterable[int]] = ..., table_ids: _Optional[_Iterable[int]] = ..., views: _Optional[_Iterable[bytes]] = ..., seeds: _Optional[_Iterable[int]] = ..., move_time: _Optional[float] = ..., time_left: _Optional[_Iterable[float]] = ...) -> None: ...

class Answers(_message.Message):
    __slots__ = ("turn_ids", "moves", "failures", "notes", "seconds")
    class FailuresEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: int
        value: Failure
        def __init__(self, key: _Optional[int] = ..., value: _Optional[_Union[Failure, _Mapping]] = ...) -> None: ...
    class NotesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: int
        value: str
        def __init__(self, key: _Optional[int] = ..., value: _Optional[str] = ...) -> None: ...
    class SecondsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: int
        value: float
        def __init__(self, key: _Optional[int] = ..., value: _Optional[float] = ...) -> None: ...
    TURN_IDS_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    FAILURES_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    turn_ids: _containers.RepeatedScalarFieldContainer[int]
    moves: _containers.RepeatedScalarFieldContainer[bytes]
    failures: _containers.MessageMap[int, Failure]
    notes: _containers.ScalarMap[int, str]
    seconds: _containers.ScalarMap[int, float]
    def __init__(self, turn_ids: _Optional[_Iterable[int]] = ..., moves: _Optional[_Iterable[bytes]] = ..., failures: _Optional[_Mapping[int, Failure]] = ..., notes: _Optional[_Mapping[int, str]] = ..., seconds: _Optional[_Mapping[int, float]] = ...) -> None: ...

class Failure(_message.Message):
    __slots__ = ("message", "out_of_memory", "kind")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KIND_UNSPECIFIED: _ClassVar[Failure.Kind]
        KIND_ILLEGAL: _ClassVar[Failure.Kind]
        KIND_PROTOCOL: _ClassVar[Failure.Kind]
    KIND_UNSPECIFIED: Failure.Kind
    KIND_ILLEGAL: Failure.Kind
    KIND_PROTOCOL: Failure.Kind
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    OUT_OF_MEMORY_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    message: str
    out_of_memory: bool
    kind: Failure.Kind
    def __init__(self, message: _Optional[str] = ..., out_of_memory: _Optional[bool] = ..., kind: _Optional[_Union[Failure.Kind, str]] = ...) -> None: ...

class LastView(_message.Message):
    __slots__ = ("table_id", "view")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    table_id: int
    view: bytes
    def __init__(self, table_id: _Optional[int] = ..., view: _Optional[bytes] = ...) -> None: ...
