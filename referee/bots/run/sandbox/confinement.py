"""All that confines one process: its sandbox, its allow-list, and the services of its broker."""

import os
import socket
from contextlib import ExitStack

from seccompy import FilterFlag

from referee.bots.run.program import Launch, Role
from referee.bots.run.sandbox import Sandbox, bubblewrap, syscalls
from referee.bots.run.sandbox.broker import Broker
from referee.bots.run.sandbox.broker.call import Route, folder_prefixes
from referee.bots.run.sandbox.broker.counters import Counters
from referee.bots.run.sandbox.broker.files import Files
from referee.bots.run.sandbox.broker.futexes import futex_routes
from referee.bots.run.sandbox.broker.locks import Locks
from referee.bots.run.sandbox.broker.metadata import Metadata
from referee.bots.run.sandbox.broker.network import Network
from referee.bots.run.sandbox.broker.sockets import SocketBroker
from referee.bots.run.sandbox.figures import Figures
from referee.bots.run.sandbox.rules import Rules
from referee.bots.run.sandbox.trials import try_broker
from referee.bots.run.waiting import Waiter


class Confinement:
    """Start `command` with `descriptors`, calling `enter` before exec. Then call `broker`."""

    def __init__(self, launch: Launch, figures: Figures, waiter: Waiter, start: ExitStack) -> None:
        """`start` is closed once the process has started."""
        program = launch.program
        self._launch, self._waiter = launch, waiter
        self._lifetime = ExitStack()
        self._routes = [] if try_broker(program.sandbox) else self._make_routes(figures)
        self._allowed = syscalls.allowed(
            program.sandbox,
            program.role,
            is_brokered=bool(self._routes),
            is_kept_public=bool(program.reach),
        )
        self._ours, self._theirs = map(start.enter_context, socket.socketpair())
        self.command = list(program.command)
        self.descriptors: list[int] = []
        if program.sandbox is Sandbox.BUBBLEWRAP:
            self.command, descriptor = bubblewrap.wrap(launch, self._allowed, figures)
            start.callback(os.close, descriptor)
            self.descriptors.append(descriptor)
        else:
            from referee.bots.run.sandbox import landlock

            self._confine = landlock.confine

    def enter(self) -> None:
        """The warden waits for the exec, so nothing from here on may make a brokered call."""
        is_landlock = self._launch.program.sandbox is Sandbox.LANDLOCK
        if is_landlock:
            self._confine(self._launch)
        if self._routes:
            brokered = Rules(flags=FilterFlag.NEW_LISTENER)
            for route in self._routes:
                brokered.send_to_broker(route.name, route.when)
            listener = brokered.load()
            assert listener
            socket.send_fds(self._theirs, [b"."], [listener.fileno()])
        if is_landlock:
            self._allowed.load()

    def broker(self) -> ExitStack:
        """Answer the process's calls until what is returned is closed."""
        if self._routes:
            _, (listener,), _, _ = socket.recv_fds(self._ours, 1, 1)
            self._lifetime.callback(Broker(listener, self._routes, self._waiter).close)
        return self._lifetime

    def _make_routes(self, figures: Figures) -> list[Route]:
        launch, program = self._launch, self._launch.program
        own = folder_prefixes([launch.scratch, *program.writable])
        if program.sandbox is Sandbox.BUBBLEWRAP:
            own += tuple(f"{alias}/" for alias in bubblewrap.SCRATCH_ALIASES)
        routes = Metadata(own).routes()
        if program.role is Role.BOT:
            routes += futex_routes() + Locks().routes() + Counters(figures).routes()
        if program.sandbox is Sandbox.LANDLOCK:
            routes += Files(launch, figures).routes()
            if program.role is Role.BOT:
                routes += SocketBroker(launch.socket, own).routes()
        if program.reach:
            network = Network(program.reach, self._waiter)
            self._lifetime.callback(network.close)
            routes += network.routes()
        return routes
