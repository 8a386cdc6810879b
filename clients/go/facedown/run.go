// Package facedown turns a type into a bot.
package facedown

import (
	"fmt"
	"log"
	"math"
	"runtime"
	"runtime/debug"
	"time"

	"bot/build/game"
	"bot/build/protocol"
)

const tables = 4096

// The collector runs whenever the heap doubles, which for a small one is far too often. These
// pages are never touched, so they take no memory. (Reusing one view would be faster still, but a
// bot that edited its hand would then corrupt later views.)
var ballast = make([]byte, 16<<20)

// Turn is what a bot is told about a turn besides its view.
type Turn struct {
	Seed     uint64  // 64 random bits that have nothing to do with the cards.
	Table    uint64  // Tells apart the games that this process is playing.
	MoveTime float64 // The limit in seconds, or 0 for none.
	TimeLeft float64 // The seconds left for this game, or infinity. Budget by CPU time.
	Note     string  // Set this to a short remark, and replays show it beside the move.
}

// A Bot plays at one table, though a restart can replace it in mid-game.
type Bot interface {
	// Choose returns a move that the view lists or has a range for. A panic forfeits this game alone.
	Choose(view *game.View, turn *Turn) *game.Move
}

// An Observer is a Bot that is shown the last view of each hand and game.
type Observer interface {
	Observe(view *game.View)
}

// Run plays until the referee has finished, with a bot from newBot at each table.
func Run[B Bot](newBot func() B) {
	defer runtime.KeepAlive(ballast)
	log.SetFlags(0)
	// Only an instance can say whether it observes, so the first table's is made early.
	bots := map[uint64]Bot{1: newBot()}
	_, observes := bots[1].(Observer)
	referee, err := join(tables, observes)
	if err != nil {
		log.Fatal(err)
	}

	botAt := func(table uint64) Bot {
		bot, seated := bots[table]
		if !seated {
			bot = newBot()
			bots[table] = bot
		}
		return bot
	}
	for frame := range referee.frames {
		for _, last := range frame.LastViews {
			// No turn is open, so a panic has no game to forfeit.
			if guarded(func() { botAt(last.TableId).(Observer).Observe(read(last.View)) }) != nil {
				log.Print("The error above came from observe.")
			}
		}
		for _, table := range frame.ClosedTables {
			delete(bots, table)
		}

		turns := frame.Turns
		timed := len(turns.GetTimeLeft()) > 0
		start := time.Now()
		var began, ended time.Duration // Since start, as time.Now would read the wall clock too.
		for i, id := range turns.GetTurnIds() {
			turn := Turn{Seed: turns.Seeds[i], Table: turns.TableIds[i], MoveTime: turns.MoveTime}
			turn.TimeLeft = math.Inf(1)
			if timed {
				turn.TimeLeft = turns.TimeLeft[i]
			}
			var move []byte
			failure := guarded(func() {
				move = write(botAt(turn.Table).Choose(read(turns.Views[i]), &turn))
			})
			if timed {
				began, ended = ended, time.Since(start)
			}
			if failure != nil {
				referee.fail(id, failure, ended-began)
			} else {
				referee.answer(id, move, turn.Note, ended-began)
			}
		}
		referee.flush()
	}
}

func read(encoded []byte) *game.View {
	view := new(game.View)
	if err := view.UnmarshalVT(encoded); err != nil {
		panic(err)
	}
	return view
}

func write(move *game.Move) []byte {
	if move == nil {
		panic("a bot must return one of view.LegalMoves or a move in a range, not nil")
	}
	encoded, err := move.MarshalVT()
	if err != nil {
		panic(err)
	}
	return encoded
}

// guarded prints and returns any panic of call.
func guarded(call func()) (failure *protocol.Failure) {
	defer func() {
		if cause := recover(); cause != nil {
			failure = &protocol.Failure{Message: fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())}
			log.Print(failure.Message)
		}
	}()
	call()
	return nil
}
