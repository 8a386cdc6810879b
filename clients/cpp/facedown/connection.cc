#include "facedown/connection.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace facedown {
namespace {

// Twice in the wait that the protocol allows: a twentieth of the limit, and at most 50 ms.
constexpr double kFlushesPerMoveTime = 40, kLongestPeriod = 0.025;
// In seconds. The referee need not be told of a turn that takes no longer.
constexpr double kQuickTurn = 0.001;
// In bytes. The referee keeps less; cutting here keeps a frame under its limit.
constexpr size_t kLongestNote = 800, kLongestFailure = 200'000;

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

std::shared_ptr<grpc::Channel> Dial(const std::string& address) {
  auto credentials = grpc::InsecureChannelCredentials();
  if (auto certificate = Variable("FACEDOWN_CERTIFICATE"); !certificate.empty()) {
    std::ifstream file(certificate);
    if (!file) throw std::runtime_error("Cannot read the certificate " + certificate);
    grpc::SslCredentialsOptions trusted;
    trusted.pem_root_certs.assign(std::istreambuf_iterator<char>(file), {});
    credentials = grpc::SslCredentials(trusted);
  }
  grpc::ChannelArguments options;
  options.SetMaxReceiveMessageSize(-1);
  options.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  options.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  options.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  options.SetInt(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 1 << 20);
  return grpc::CreateCustomChannel(address, credentials, options);
}

// The length of the UTF-8 character at `at`, or 0 if there is none.
size_t CharacterLength(const std::string& text, size_t at) {
  const unsigned char lead = text[at];
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  for (size_t i = 1; i < length; ++i) {
    if ((text[at + i] & 0xC0) != 0x80) return 0;  // A string's final NUL stops here too.
  }
  const unsigned char next = text[at + 1];
  const bool overlong = (lead == 0xE0 && next < 0xA0) || (lead == 0xF0 && next < 0x90);
  const bool unassignable = (lead == 0xED && next > 0x9F) || (lead == 0xF4 && next > 0x8F);
  return overlong || unassignable ? 0 : length;
}

// The start of `text`, with "?" for each byte that is not UTF-8 and so would break the frame.
std::string Sendable(const std::string& text, size_t longest) {
  std::string start = text.substr(0, longest);
  for (size_t at = 0; at < start.size();) {
    const size_t length = CharacterLength(start, at);
    if (length == 0) start[at] = '?';
    at += length;
  }
  return start;
}

}  // namespace

Connection::Connection(uint32_t tables, bool observes) {
  const auto address = Variable("FACEDOWN_ADDRESS");
  if (address.empty()) {
    throw std::runtime_error("A bot is started by the referee. Try: facedown check .");
  }
  stream_ = v1::RefereeService::NewStub(Dial(address))->Play(&context_);
  v1::PlayRequest first;
  first.mutable_hello()->set_token(Variable("FACEDOWN_TOKEN"));
  first.mutable_hello()->set_tables(tables);
  first.mutable_hello()->set_observes(observes);
  v1::PlayResponse welcome;
  if (!stream_->Write(first) || !stream_->Read(&welcome)) {
    const auto cause = stream_->Finish().error_message();
    throw std::runtime_error("Cannot join the referee at " + address + ": " + cause);
  }
  if (const auto& game = welcome.welcome().game(); game != "@GAME@") {
    throw std::runtime_error("This bot plays @GAME@, not " + game + ".");
  }
  courier_ = std::thread(&Connection::SendPromptly, this);
}

Connection::~Connection() {
  {
    std::lock_guard lock(mutex_);
    closed_ = true;
  }
  closing_.notify_one();
  courier_.join();
}

bool Connection::Receive(v1::PlayResponse& frame) {
  if (!stream_->Read(&frame)) return false;
  if (frame.has_turns()) {
    const double share = frame.turns().move_time() / kFlushesPerMoveTime;
    std::lock_guard lock(mutex_);
    period_ = std::chrono::duration<double>(share ? std::min(share, kLongestPeriod) : kLongestPeriod);
  }
  return true;
}

void Connection::Answer(uint64_t turn, const google::protobuf::MessageLite& move,
                        const std::string& note, double seconds) {
  std::lock_guard lock(mutex_);
  auto& answers = *unsent_.mutable_answers();
  answers.add_turn_ids(turn);
  move.SerializeToString(answers.add_moves());
  if (!note.empty()) (*answers.mutable_notes())[turn] = Sendable(note, kLongestNote);
  if (seconds > kQuickTurn) (*answers.mutable_seconds())[turn] = seconds;
}

void Connection::Fail(uint64_t turn, v1::Failure failure, double seconds) {
  failure.set_message(Sendable(failure.message(), kLongestFailure));
  std::lock_guard lock(mutex_);
  auto& answers = *unsent_.mutable_answers();
  answers.add_turn_ids(turn);
  answers.add_moves();
  (*answers.mutable_failures())[turn] = failure;
  if (seconds > kQuickTurn) (*answers.mutable_seconds())[turn] = seconds;
  Send();  // Many failures would not fit in one frame.
}

void Connection::Flush() {
  std::lock_guard lock(mutex_);
  Send();
}

void Connection::Send() {
  if (unsent_.answers().turn_ids().empty()) return;
  stream_->Write(unsent_);  // If the referee has gone, Receive finds out.
  unsent_.mutable_answers()->Clear();
}

void Connection::SendPromptly() {
  std::unique_lock lock(mutex_);
  while (!closing_.wait_for(lock, period_, [this] { return closed_; })) Send();
}

}  // namespace facedown
