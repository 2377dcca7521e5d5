//! What the board in the browser costs: a move's round trip, and the solver in WebAssembly.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value as Json, json};

use crate::compare;
use crate::programs::timed_json;

const GAMES: usize = 10;
const IDLE_REQUESTS: usize = 1000;
/// Answers each line of its input with the module in the current folder.
const NODE: &str = "import { readFileSync as read } from 'node:fs'; import { answer, initSync } from './engine.mjs';
    initSync({ module: read('engine.wasm') });
    for (const line of read(0, 'utf8').trim().split('\\n')) console.log(answer(Buffer.from(line)));";

/// `nply web`, and one connection to it.
struct Server {
    child: Child,
    head: String,
    stream: BufReader<TcpStream>,
}

impl Server {
    fn start(environment: &[(&str, &str)]) -> Result<Server> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nply"));
        command.args("web --port 0 --no-open --threads 1 --seed 1 --memory 48M".split(' '));
        let mut child =
            command.envs(environment.iter().copied()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let url = BufReader::new(child.stdout.take().context("no output")?).lines().next().context("no address")??;
        let (host, path) = url.trim_start_matches("http://").split_once('/').context("no path")?;
        let head = format!("POST /{path}ask HTTP/1.1\r\nHost: {host}\r\n");
        Ok(Server { child, head, stream: BufReader::new(TcpStream::connect(host)?) })
    }

    /// The answer, and the seconds until its last byte.
    fn ask(&mut self, kept: &Json, action: &str) -> Result<(Json, f64)> {
        let (body, began) = (json!({ "kept": kept, "action": action }).to_string(), Instant::now());
        let request = format!("{}Content-Length: {}\r\n\r\n{body}", self.head, body.len());
        self.stream.get_mut().write_all(request.as_bytes())?;
        let mut bytes = Vec::new();
        for line in self.stream.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()) {
            if let Some(length) = line.strip_prefix("content-length: ") {
                bytes.resize(length.parse()?, 0);
            }
        }
        self.stream.read_exact(&mut bytes)?;
        let (seconds, answer) = (began.elapsed().as_secs_f64(), serde_json::from_slice::<Json>(&bytes)?);
        ensure!(answer["error"].is_null(), "{answer}");
        Ok((answer, seconds))
    }

    /// A game of `level` against itself: each answer, with its time.
    fn play(&mut self, game: &str, level: &str) -> Result<Vec<(Json, f64)>> {
        let mut answers = vec![self.ask(&json!({ "game": game, "seats": [level, level] }), "think")?];
        while let Some((last, next)) = answers.last().and_then(|(it, _)| Some((it, it["view"]["next"].as_str()?))) {
            answers.push(self.ask(&last["kept"], next)?);
        }
        Ok(answers)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

fn searched(answer: &Json) -> f64 {
    answer["seconds"].as_f64().unwrap_or(f64::NAN)
}

pub(crate) fn run(site: &Path) -> Result<()> {
    let mut server = Server::start(&[])?;
    for game in ["othello", "checkers", "connect_four", "gobblers"] {
        let moves = (0..GAMES).map(|_| server.play(game, "level:7")).collect::<Result<Vec<_>>>()?.concat();
        let mean = |of: fn(&(Json, f64)) -> f64| 1e3 * moves.iter().map(of).sum::<f64>() / moves.len() as f64;
        let (search, beyond) = (mean(|(answer, _)| searched(answer)), mean(|(answer, all)| all - searched(answer)));
        println!(
            "{game}: a level-7 move searches {search:.2} ms, and {beyond:.2} ms is {:.1}% more",
            100.0 * beyond / search
        );
    }

    // No request does less than one to stop a job that is not there.
    let asking = server.head.clone();
    server.head = asking.replace("/ask ", "/stop?none ");
    let idle = (0..IDLE_REQUESTS).map(|_| Ok(server.ask(&Json::Null, "")?.1)).sum::<Result<f64>>()?;
    println!("a request that does nothing: {:.3} ms", 1e3 * idle / IDLE_REQUESTS as f64);
    server.head = asking;

    let mut endgames = Vec::new();
    while endgames.len() < GAMES {
        if let Some((answer, _)) = server.play("othello", "level:4")?.get_mut(39) {
            answer["kept"]["seats"] = json!(["perfect", "perfect"]);
            endgames.push(answer["kept"].take());
        }
    }
    let mut portable = Server::start(&[("NPLY_PORTABLE", "1")])?;
    let native = endgames.iter().map(|kept| Ok(portable.ask(kept, "think")?.0)).collect::<Result<Vec<_>>>()?;
    let wasm = under_node(site, &endgames)?;
    ensure!(wasm.len() == native.len(), "{} answers to {} requests", wasm.len(), native.len());
    let [wasm, native] = [wasm, native].map(|answers| answers.iter().map(searched).sum());
    compare("Othello endgames after 40 plies", ("WebAssembly", wasm), ("portable", native));
    Ok(())
}

fn under_node(site: &Path, games: &[Json]) -> Result<Vec<Json>> {
    let (mut module, mut weights) = (fs::read(site.join("engine.bin"))?, fs::read(site.join("weights.bin"))?);
    for (offset, length) in serde_json::from_slice::<Vec<(usize, usize)>>(&fs::read(site.join("engine.json"))?)? {
        module.splice(offset..offset, weights.drain(..length));
    }
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("engine.wasm"), module)?;
    fs::copy(site.join("engine.js"), folder.path().join("engine.mjs"))?;
    let requests: String =
        games.iter().map(|kept| format!("{}\n", json!({ "kept": kept, "action": "think" }))).collect();
    let mut node = Command::new("node");
    node.args(["--input-type=module", "--eval", NODE]).current_dir(&folder);
    Ok(timed_json(&mut node, &requests)?.0)
}
