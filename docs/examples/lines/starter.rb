#!/usr/bin/env ruby
# The Python starters' strategies, for Euchre and for hold'em.
require "json"

RANKS = %w[TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE BENNY]
COLOURS = [%w[SUIT_CLUBS SUIT_SPADES], %w[SUIT_DIAMONDS SUIT_HEARTS]]
TEN, JACK, BENNY = 10, 11, 15

def rank(card) = 2 + RANKS.index(card["rank"].delete_prefix("RANK_"))

def bower?(card, trump)
  rank(card) == JACK && COLOURS.any? { |suits| suits.include?(trump) && suits.include?(card["suit"]) }
end

def suit(card, trump) = bower?(card, trump) || rank(card) == BENNY ? trump : card["suit"]

def order(card, trump)
  return 300 if rank(card) == BENNY
  return card["suit"] == trump ? 201 : 200 if bower?(card, trump)
  rank(card) + (card["suit"] == trump ? 100 : 0)
end

def euchre(view)
  moves, trump, trick = view.values_at("legal_moves", "trump", "trick")
  by_order = ->(move) { order(move["card"], trump) }
  if view["phase"] == "PHASE_PLAY"
    return { move: moves.max_by(&by_order) } if trick.empty?
    counts = [trump, suit(trick[0]["card"], trump)]
    power = ->(play) { counts.include?(suit(play["card"], trump)) ? by_order[play] : 0 }
    winners = moves.select { |move| power[move] > trick.map(&power).max }
    return { move: (winners.empty? ? moves : winners).min_by(&by_order) }
  end
  moves.select { |move| move["action"] == "ACTION_CALL" && !move["alone"] }.each do |move|
    trumps = view["hand"].count { |card| suit(card, move["suit"]) == move["suit"] }
    return { move: move, note: "#{trumps} trumps" } if trumps >= 3
  end
  moves[0]["action"] == "ACTION_DISCARD" ? { move: moves.min_by(&by_order) } : 0
end

def strength(view)
  low, high = view["hole_cards"].map { |card| rank(card) }.sort
  board = view["board"].map { |card| rank(card) }
  if board.empty?
    return :strong if low == high || low >= TEN
    return high >= JACK || view["hole_cards"].uniq { |card| card["suit"] }.one? ? :fair : :weak
  end
  pairs = (low == high ? 1 : 0) + board.count(low) + board.count(high)
  return :strong if pairs >= 2 || [low, high].include?(board.max) || (pairs > 0 && low > board.max)
  pairs > 0 ? :fair : :weak
end

def holdem(view)
  hand = strength(view)
  to_call, pot, least, most = view.values_at("to_call", "pot", "min_raise_to", "max_raise_to")
  if hand == :strong && most > 0 && to_call <= view["rules"]["big_blind"]
    raise_to = [least + pot / 2, most].min
    return { move: { action: "ACTION_RAISE", raise_to: raise_to }, note: "for value" }
  end
  stays = to_call == 0 || hand == :strong || (hand == :fair && to_call <= pot / 3)
  stays ? 0 : 1 # A check or call is listed first, and then a fold.
end

$stdout.sync = true
$stdin.each_line do |line|
  view = JSON.parse(line)["view"]
  puts JSON.generate(view.key?("hole_cards") ? holdem(view) : euchre(view))
end
