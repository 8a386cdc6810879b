// Raises with a strong hand, calls a small bet with a fair one, and otherwise gives up.
package main

import (
	"bot/build/game"
	"bot/facedown"
)

const (
	weak = iota
	fair
	strong
)

// Each table gets a Bot of its own, so its fields can remember a game.
type Bot struct{}

func (bot *Bot) Choose(view *game.View, turn *facedown.Turn) *game.Move {
	hand := strength(view)
	if hand == strong && view.MaxRaiseTo > 0 && view.ToCall <= view.Rules.GetBigBlind() {
		turn.Note = "for value"
		amount := min(view.MinRaiseTo+view.Pot/2, view.MaxRaiseTo)
		return &game.Move{Action: game.Action_ACTION_RAISE, RaiseTo: amount}
	}
	if view.ToCall == 0 || hand == strong || (hand == fair && view.ToCall <= view.Pot/3) {
		return view.LegalMoves[0] // The check or the call.
	}
	return &game.Move{Action: game.Action_ACTION_FOLD}
}

// strength looks for pairs and high cards, and overlooks straights and flushes.
func strength(view *game.View) int {
	first, second := view.HoleCards[0], view.HoleCards[1]
	low, high := min(first.Rank, second.Rank), max(first.Rank, second.Rank)
	if len(view.Board) == 0 {
		switch {
		case low == high || low >= game.Rank_RANK_TEN:
			return strong
		case high >= game.Rank_RANK_JACK || first.Suit == second.Suit:
			return fair
		}
		return weak
	}

	pairs, top := 0, game.Rank_RANK_TWO
	if low == high {
		pairs++
	}
	for _, card := range view.Board {
		top = max(top, card.Rank)
		if card.Rank == low || card.Rank == high {
			pairs++
		}
	}
	switch {
	case pairs >= 2 || top == low || top == high || (pairs > 0 && low > top):
		return strong
	case pairs > 0:
		return fair
	}
	return weak
}

func main() {
	facedown.Run(func() *Bot { return &Bot{} })
}
