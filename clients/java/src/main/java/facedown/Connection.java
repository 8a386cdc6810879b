package facedown;

import com.google.protobuf.ByteString;
import facedown.v1.Answers;
import facedown.v1.Failure;
import facedown.v1.Hello;
import facedown.v1.PlayRequest;
import facedown.v1.PlayResponse;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ChannelCredentials;
import io.grpc.ClientCall;
import io.grpc.InsecureChannelCredentials;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.TlsChannelCredentials;
import io.grpc.okhttp.OkHttpChannelBuilder;
import io.grpc.protobuf.ProtoUtils;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;

/**
 * A bot's end of the stream that proto/facedown/v1/referee.proto describes. Answers are kept until
 * {@link #flush}. A second thread flushes too, so none waits behind a slow turn.
 */
final class Connection extends ClientCall.Listener<PlayResponse> {
  private static final MethodDescriptor<PlayRequest, PlayResponse> PLAY =
      MethodDescriptor.newBuilder(
              ProtoUtils.marshaller(PlayRequest.getDefaultInstance()),
              ProtoUtils.marshaller(PlayResponse.getDefaultInstance()))
          .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
          .setFullMethodName("facedown.v1.RefereeService/Play")
          .build();
  // Twice in the wait that the protocol allows: a twentieth of the limit, and at most 50 ms.
  private static final int FLUSHES_PER_MOVE_TIME = 40;
  private static final long LONGEST_PERIOD_NANOS = 25_000_000;
  // The referee need not be told of a turn that takes no longer.
  private static final long QUICK_TURN_NANOS = 1_000_000;
  // The referee keeps less than this. Cutting here keeps a frame under its limit.
  private static final int LONGEST_NOTE = 200;
  private static final int LONGEST_FAILURE = 50_000;

  private final ClientCall<PlayRequest, PlayResponse> call;
  private final BlockingQueue<Optional<PlayResponse>> frames = new LinkedBlockingQueue<>();
  private final Answers.Builder unsent = Answers.newBuilder();
  private volatile long periodNanos = 5_000_000;
  private volatile Status ending;

  Connection(int tables, boolean observes) throws IOException, InterruptedException {
    String address = variable("FACEDOWN_ADDRESS");
    if (address.isEmpty()) {
      throw new IOException("A bot is started by the referee. Try: facedown check .");
    }
    call = dial(address).newCall(PLAY, CallOptions.DEFAULT);
    call.start(this, new Metadata());
    call.request(Integer.MAX_VALUE);
    var hello = Hello.newBuilder().setTables(tables).setObserves(observes);
    hello.setToken(variable("FACEDOWN_TOKEN"));
    call.sendMessage(PlayRequest.newBuilder().setHello(hello).build());

    PlayResponse first = receive();
    if (first == null) {
      Object cause = ending.getCause() == null ? ending.getDescription() : ending.getCause();
      throw new IOException("Cannot join the referee at " + address + ": " + cause);
    }
    if (!first.getWelcome().getGame().equals("@GAME@")) {
      throw new IOException("This bot plays @GAME@, not " + first.getWelcome().getGame() + ".");
    }
    var flusher = new Thread(this::flushPromptly);
    flusher.setDaemon(true); // If the main thread dies, that should be a crash and not a timeout.
    flusher.start();
  }

  /** Null once the referee has ended the stream or gone away. */
  PlayResponse receive() throws InterruptedException {
    Thread.interrupted(); // Clears a flag that the author's code may have left set.
    return frames.take().orElse(null);
  }

  synchronized void answer(long turn, ByteString move, String note, long nanos) {
    add(turn, move, nanos);
    if (note != null && !note.isEmpty()) {
      unsent.putNotes(turn, start(note, LONGEST_NOTE));
    }
  }

  synchronized void fail(long turn, Throwable error, long nanos) {
    var trace = new StringWriter();
    error.printStackTrace(new PrintWriter(trace));
    var failure = Failure.newBuilder().setMessage(start(trace.toString(), LONGEST_FAILURE));
    failure.setOutOfMemory(error instanceof OutOfMemoryError);
    add(turn, ByteString.EMPTY, nanos);
    unsent.putFailures(turn, failure.build());
    flush(); // Many failures would not fit in one frame.
  }

  synchronized void flush() {
    if (unsent.getTurnIdsCount() > 0) {
      call.sendMessage(PlayRequest.newBuilder().setAnswers(unsent).build());
      unsent.clear();
    }
  }

  @Override
  public void onMessage(PlayResponse frame) {
    if (frame.hasTurns()) {
      long share = (long) (frame.getTurns().getMoveTime() * 1e9 / FLUSHES_PER_MOVE_TIME);
      periodNanos = share > 0 ? Math.min(share, LONGEST_PERIOD_NANOS) : LONGEST_PERIOD_NANOS;
    }
    frames.add(Optional.of(frame));
  }

  @Override
  public void onClose(Status status, Metadata trailers) {
    ending = status;
    frames.add(Optional.empty());
  }

  private void add(long turn, ByteString move, long nanos) {
    unsent.addTurnIds(turn).addMoves(move);
    if (nanos > QUICK_TURN_NANOS) {
      unsent.putSeconds(turn, nanos / 1e9);
    }
  }

  private void flushPromptly() {
    while (ending == null) {
      LockSupport.parkNanos(periodNanos);
      flush();
    }
  }

  private static Channel dial(String address) throws IOException {
    String certificate = variable("FACEDOWN_CERTIFICATE");
    ChannelCredentials credentials =
        certificate.isEmpty()
            ? InsecureChannelCredentials.create()
            : TlsChannelCredentials.newBuilder().trustManager(new File(certificate)).build();
    OkHttpChannelBuilder channel =
        address.startsWith("unix:")
            ? OkHttpChannelBuilder.forAddress("127.0.0.1", 1, credentials)
                .socketFactory(new UnixSockets(address.substring("unix:".length())))
            : OkHttpChannelBuilder.forTarget(address, credentials);
    return channel
        .maxInboundMessageSize(Integer.MAX_VALUE)
        .flowControlWindow(4 << 20)
        .proxyDetector(target -> null)
        .disableRetry()
        .directExecutor()
        .build();
  }

  private static String variable(String name) {
    return System.getenv().getOrDefault(name, "");
  }

  private static String start(String text, int longest) {
    return text.substring(0, Math.min(text.length(), longest));
  }
}
