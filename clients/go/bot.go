// Plays any legal move.
package main

import (
	"bot/build/game"
	"bot/facedown"
)

// Each table gets a Bot of its own, so its fields can remember a game.
type Bot struct{}

func (bot *Bot) Choose(view *game.View, turn *facedown.Turn) *game.Move {
	moves := view.LegalMoves
	return moves[turn.Seed%uint64(len(moves))]
}

func main() {
	facedown.Run(func() *Bot { return &Bot{} })
}
