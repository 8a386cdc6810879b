// Calls with three trumps, leads its highest card, and takes a trick as cheaply as it can.
package main

import (
	"fmt"
	"slices"

	"bot/build/game"
	"bot/facedown"
)

// Each table gets a Bot of its own, so its fields can remember a game.
type Bot struct{}

func (bot *Bot) Choose(view *game.View, turn *facedown.Turn) *game.Move {
	moves := view.LegalMoves
	byOrder := func(a, b *game.Move) int {
		return cardOrder(a.Card, view.Trump) - cardOrder(b.Card, view.Trump)
	}

	if view.Phase == game.Phase_PHASE_PLAY {
		if len(view.Trick) == 0 {
			return slices.MaxFunc(moves, byOrder)
		}
		loses := func(move *game.Move) bool { return !beats(move.Card, view) }
		if winners := slices.DeleteFunc(slices.Clone(moves), loses); len(winners) > 0 {
			return slices.MinFunc(winners, byOrder)
		}
		return slices.MinFunc(moves, byOrder)
	}

	for _, move := range moves {
		if move.Action != game.Action_ACTION_CALL || move.Alone {
			continue
		}
		trumps := 0
		for _, card := range view.Hand {
			if effectiveSuit(card, move.Suit) == move.Suit {
				trumps++
			}
		}
		if trumps >= 3 {
			turn.Note = fmt.Sprintf("%d trumps", trumps)
			return move
		}
	}
	if moves[0].Action == game.Action_ACTION_DISCARD {
		return slices.MinFunc(moves, byOrder)
	}
	return moves[0] // A pass, wherever passing is allowed.
}

func isRed(suit game.Suit) bool {
	return suit == game.Suit_SUIT_DIAMONDS || suit == game.Suit_SUIT_HEARTS
}

// effectiveSuit is the suit that a card follows: trumps for the left bower and the Benny.
func effectiveSuit(card *game.Card, trump game.Suit) game.Suit {
	bower := card.Rank == game.Rank_RANK_JACK && isRed(card.Suit) == isRed(trump)
	if bower || card.Rank == game.Rank_RANK_BENNY {
		return trump
	}
	return card.Suit
}

// cardOrder puts plain cards by rank, and then trumps by theirs.
func cardOrder(card *game.Card, trump game.Suit) int {
	switch {
	case effectiveSuit(card, trump) != trump:
		return int(card.Rank)
	case card.Rank == game.Rank_RANK_BENNY:
		return 42
	case card.Rank == game.Rank_RANK_JACK && card.Suit == trump:
		return 41
	case card.Rank == game.Rank_RANK_JACK:
		return 40
	}
	return 20 + int(card.Rank)
}

// beats says whether playing a card now would be taking the trick so far.
func beats(card *game.Card, view *game.View) bool {
	led := effectiveSuit(view.Trick[0].Card, view.Trump)
	power := func(each *game.Card) int {
		if suit := effectiveSuit(each, view.Trump); suit != led && suit != view.Trump {
			return 0
		}
		return cardOrder(each, view.Trump)
	}
	holds := func(play *game.Play) bool { return power(play.Card) >= power(card) }
	return !slices.ContainsFunc(view.Trick, holds)
}

func main() {
	facedown.Run(func() *Bot { return &Bot{} })
}
