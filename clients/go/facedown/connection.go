package facedown

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"bot/build/protocol"
)

const (
	method = "/facedown.v1.RefereeService/Play"
	// Twice in the wait that the protocol allows: a twentieth of the limit, and at most 50 ms.
	flushesPerMoveTime = 40
	longestPeriod      = 25 * time.Millisecond
	// The referee need not be told of a turn that takes no longer.
	quickTurn = time.Millisecond
	// In bytes. The referee keeps less; cutting here keeps a frame under its limit.
	longestNote, longestFailure = 800, 200_000
)

// A connection is a bot's end of the stream that proto/facedown/v1/referee.proto describes.
// Answers are kept until flush. A ticker flushes too, so none waits behind a slow turn.
type connection struct {
	stream grpc.ClientStream
	ticker *time.Ticker
	mutex  sync.Mutex
	unsent *protocol.Answers
}

func join(tables uint32, observes bool) (*connection, error) {
	address := os.Getenv("FACEDOWN_ADDRESS")
	if address == "" {
		return nil, errors.New("A bot is started by the referee. Try: facedown check .")
	}
	var first protocol.PlayResponse
	stream, err := dial(address)
	if err == nil {
		hello := &protocol.Hello{Token: os.Getenv("FACEDOWN_TOKEN"), Tables: tables, Observes: observes}
		// If sending fails, receiving says why.
		_ = stream.SendMsg(&protocol.PlayRequest{Frame: &protocol.PlayRequest_Hello{Hello: hello}})
		err = stream.RecvMsg(&first)
	}
	if err != nil {
		return nil, fmt.Errorf("Cannot join the referee at %s: %w", address, err)
	}
	if game := first.Welcome.GetGame(); game != "@GAME@" {
		return nil, fmt.Errorf("This bot plays @GAME@, not %s.", game)
	}

	c := &connection{stream: stream, ticker: time.NewTicker(longestPeriod), unsent: noAnswers()}
	go func() {
		for range c.ticker.C {
			c.flush()
		}
	}()
	return c, nil
}

func dial(address string) (stream grpc.ClientStream, err error) {
	security := insecure.NewCredentials()
	if certificate := os.Getenv("FACEDOWN_CERTIFICATE"); certificate != "" {
		if security, err = credentials.NewClientTLSFromFile(certificate, ""); err != nil {
			return nil, err
		}
	}
	client, err := grpc.NewClient(address,
		grpc.WithTransportCredentials(security),
		grpc.WithNoProxy(),
		grpc.WithDisableServiceConfig(),
		grpc.WithStaticStreamWindowSize(4<<20),
		grpc.WithStaticConnWindowSize(4<<20))
	if err != nil {
		return nil, err
	}
	both := &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}
	return client.NewStream(context.Background(), both, method, grpc.MaxCallRecvMsgSize(math.MaxInt32))
}

// frames yields each frame until the referee ends the stream or goes away.
func (c *connection) frames(yield func(*protocol.PlayResponse) bool) {
	for {
		frame := new(protocol.PlayResponse)
		if c.stream.RecvMsg(frame) != nil {
			return
		}
		if frame.Turns != nil {
			c.ticker.Reset(period(frame.Turns.MoveTime))
		}
		if !yield(frame) {
			return
		}
	}
}

func period(moveTime float64) time.Duration {
	if share := moveTime / flushesPerMoveTime; 0 < share && share < longestPeriod.Seconds() {
		return time.Duration(share*float64(time.Second)) + 1
	}
	return longestPeriod
}

func (c *connection) answer(turn uint64, move []byte, note string, took time.Duration) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.add(turn, move, took)
	if note != "" {
		c.unsent.Notes[turn] = sendable(note, longestNote)
	}
}

func (c *connection) fail(turn uint64, failure *protocol.Failure, took time.Duration) {
	failure.Message = sendable(failure.Message, longestFailure)
	c.mutex.Lock()
	c.add(turn, nil, took)
	c.unsent.Failures[turn] = failure
	c.mutex.Unlock()
	c.flush() // Many failures would not fit in one frame.
}

func (c *connection) add(turn uint64, move []byte, took time.Duration) {
	c.unsent.TurnIds = append(c.unsent.TurnIds, turn)
	c.unsent.Moves = append(c.unsent.Moves, move)
	if took > quickTurn {
		c.unsent.Seconds[turn] = took.Seconds()
	}
}

func (c *connection) flush() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.unsent.TurnIds) > 0 {
		answers := &protocol.PlayRequest_Answers{Answers: c.unsent}
		// If the referee has gone, frames finds out.
		_ = c.stream.SendMsg(&protocol.PlayRequest{Frame: answers})
		c.unsent = noAnswers()
	}
}

func noAnswers() *protocol.Answers {
	return &protocol.Answers{
		Notes:    map[uint64]string{},
		Failures: map[uint64]*protocol.Failure{},
		Seconds:  map[uint64]float64{},
	}
}

// sendable is the start of text, as the valid UTF-8 that protobuf insists on.
func sendable(text string, longest int) string {
	return strings.ToValidUTF8(text[:min(len(text), longest)], "?")
}
