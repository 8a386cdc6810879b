// Generates the messages from proto/ into build/, with no need for protoc.
package main

import (
	"bytes"
	"context"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/bufbuild/protocompile"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/pluginpb"
)

const protocolFile, gameFile = "facedown/v1/referee.proto", "@GAME_PROTO@"

var packages = map[string]string{protocolFile: "protocol", gameFile: "game"}

func main() {
	log.SetFlags(0)
	compiler := protocompile.Compiler{
		Resolver: protocompile.WithStandardImports(
			&protocompile.SourceResolver{ImportPaths: []string{"proto"}}),
		SourceInfoMode: protocompile.SourceInfoStandard,
	}
	files, err := compiler.Compile(context.Background(), protocolFile, gameFile)
	check(err)

	request := &pluginpb.CodeGeneratorRequest{}
	for _, file := range files {
		add(request, file)
	}
	options := "module=bot"
	for _, file := range request.FileToGenerate {
		name, known := packages[file]
		if !known {
			name = "imported/" + strings.TrimSuffix(file, ".proto")
		}
		options += ",M" + file + "=bot/build/" + name
	}
	generate(request, "protoc-gen-go", options)
	// Code that reads and writes the messages without reflection, which is much faster.
	generate(request, "protoc-gen-go-vtproto", options+",features=marshal+unmarshal+size")
}

// add puts a file in the request, after those that it imports.
func add(request *pluginpb.CodeGeneratorRequest, file protoreflect.FileDescriptor) {
	for _, added := range request.ProtoFile {
		if added.GetName() == file.Path() {
			return
		}
	}
	for i := range file.Imports().Len() {
		add(request, file.Imports().Get(i).FileDescriptor)
	}
	request.ProtoFile = append(request.ProtoFile, protodesc.ToFileDescriptorProto(file))
	if !strings.HasPrefix(file.Path(), "google/protobuf/") {
		request.FileToGenerate = append(request.FileToGenerate, file.Path())
	}
}

func generate(request *pluginpb.CodeGeneratorRequest, plugin, options string) {
	request.Parameter = &options
	input, err := proto.Marshal(request)
	check(err)
	command := exec.Command("go", "tool", plugin)
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	output, err := command.Output()
	check(err)

	var response pluginpb.CodeGeneratorResponse
	check(proto.Unmarshal(output, &response))
	if response.Error != nil {
		check(errors.New(response.GetError()))
	}
	for _, file := range response.File {
		check(os.MkdirAll(filepath.Dir(file.GetName()), 0o777))
		check(os.WriteFile(file.GetName(), []byte(file.GetContent()), 0o666))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
