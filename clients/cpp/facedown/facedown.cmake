# The library `facedown`: the runtime, and the code generated from proto/.
find_package(Threads REQUIRED)
find_package(gRPC CONFIG)
if(NOT gRPC_FOUND)
  message(FATAL_ERROR "This bot needs gRPC for C++. README.md says what to install.")
endif()

set(proto_folder ${PROJECT_SOURCE_DIR}/proto)
set(generated_folder ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated_folder})
file(GLOB_RECURSE protos CONFIGURE_DEPENDS RELATIVE ${proto_folder} ${proto_folder}/*.proto)
list(TRANSFORM protos PREPEND ${proto_folder}/ OUTPUT_VARIABLE proto_paths)
list(TRANSFORM protos REPLACE "\\.proto$" ".pb.cc" OUTPUT_VARIABLE generated)
list(APPEND generated facedown/v1/referee.grpc.pb.cc)
list(TRANSFORM generated PREPEND ${generated_folder}/)

add_custom_command(
  OUTPUT ${generated}
  COMMAND protobuf::protoc --cpp_out=${generated_folder} ${protos}
  COMMAND protobuf::protoc --grpc_out=${generated_folder} facedown/v1/referee.proto
          --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>
  DEPENDS ${proto_paths}
  WORKING_DIRECTORY ${proto_folder}
  VERBATIM)

add_library(facedown STATIC facedown/connection.cc facedown/facedown.cc ${generated})
target_include_directories(facedown PUBLIC ${PROJECT_SOURCE_DIR} ${generated_folder})
target_link_libraries(facedown PUBLIC protobuf::libprotobuf PRIVATE gRPC::grpc++ Threads::Threads)
