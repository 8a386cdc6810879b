package main

import (
	"fmt"
	"strings"
	"time"

	"bot/build/game"
	"bot/facedown"
)

type Bot struct{ seen uint32 }

func (bot *Bot) Choose(view *game.View, turn *facedown.Turn) *game.Move {
	bot.seen++
	for turn.Seed == 0 {
	}
	time.Sleep(time.Duration(view.Seat) * time.Millisecond)
	if len(view.Bids) >= 2 {
		fmt.Println("giving up")
		panic("two bids are too many")
	}
	if view.Seat > 0 {
		turn.Note = fmt.Sprint(turn.TimeLeft)
		return &game.Move{Count: 7, Face: 6}
	}
	turn.Note = fmt.Sprintf("%d %d %d %s", bot.seen, turn.Seed, turn.Table, strings.Repeat("é", 1000))
	return view.LegalMoves[len(view.Bids)]
}

func (bot *Bot) Observe(view *game.View) {
	if len(view.Bids) >= 2 {
		panic("two bids are too many")
	}
	bot.seen += view.Seat
}

func main() { facedown.Run(func() facedown.Bot { return &Bot{} }) }
