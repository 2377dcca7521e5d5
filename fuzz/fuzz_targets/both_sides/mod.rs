//! Runs both sides of a protocol on the same bytes.

use std::io;
use std::sync::Arc;

use nply_othello::{Othello, formats};
use nply_protocols::{Ceilings, Controller, Link, Service, protocols_of};
use nply_session::erased::{AnyGame, Ggf, Plugin, Resources};

pub fn run<C: Controller>(name: &str, controller: fn(&Arc<dyn AnyGame>) -> C, bytes: &[u8]) {
    let mut plugin = Plugin::new(Othello::new()).drawn();
    plugin.ggf = Some(Ggf { read: formats::parse_ggf, write: formats::ggf_record_text });
    let game = plugin.erase();

    let protocol = protocols_of(&*game).into_iter().find(|protocol| protocol.name == name).unwrap();
    let (engine, ceilings) = (game.engine(&Resources::within(1 << 16)), Ceilings { depth: Some(1), time: None });
    let (input, mut output) = (Box::new(io::Cursor::new(bytes.to_vec())), io::sink());
    (protocol.serve)(&*game, &mut Service::new(engine, ceilings, input, &mut output).unwrap()).unwrap();

    let (mut controller, mut link) = (controller(&game), Link::scripted(bytes.to_vec()).unwrap());
    let mut history = game.start();
    let _ = controller.greet(&mut link);
    while controller.ask(&mut link, &history).is_ok_and(|text| history.play_text(&text).is_ok()) {}
}
