// A bot's end of the stream that proto/facedown/v1/referee.proto describes.
#pragma once

#include <grpcpp/grpcpp.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "facedown/v1/referee.grpc.pb.h"

namespace facedown {

// Answers are kept until Flush. A second thread flushes too, so none waits behind a slow turn.
class Connection {
 public:
  // Throws std::runtime_error if it cannot join the referee.
  Connection(uint32_t tables, bool observes);
  ~Connection();

  // False once the referee has ended the stream or gone away.
  bool Receive(v1::PlayResponse& frame);
  void Answer(uint64_t turn, const google::protobuf::MessageLite& move, const std::string& note,
              double seconds);
  void Fail(uint64_t turn, v1::Failure failure, double seconds);
  void Flush();

 private:
  void Send();  // The caller holds mutex_.
  void SendPromptly();

  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::PlayRequest, v1::PlayResponse>> stream_;
  std::thread courier_;
  std::mutex mutex_;
  std::condition_variable closing_;
  bool closed_ = false;
  std::chrono::duration<double> period_{0.005};
  v1::PlayRequest unsent_;
};

}  // namespace facedown
