//! Generates the messages from proto/, with no need for protoc.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../proto");
    let files = protox::compile(["facedown/v1/referee.proto", "@GAME_PROTO@"], ["../proto"])?;
    prost_build::Config::new()
        .bytes([".facedown.v1.Turns", ".facedown.v1.LastView"])
        .compile_well_known_types()
        .include_file("messages.rs")
        .compile_fds(files)?;
    Ok(())
}
