//! Any bytes give clean lines, and the same answers however they are split.
#![no_main]

use bytes::BytesMut;
use magesoul_protocol::telnet::{Input, TelnetDecoder, Terminal};
use magesoul_protocol::text::is_unsafe;
use magesoul_protocol::{Frame, Prompt};

fn converse(bytes: &[u8], read_size: usize) -> (Vec<Input>, BytesMut) {
    let (mut decoder, mut out, mut inputs) = (TelnetDecoder::default(), BytesMut::new(), Vec::new());
    let mut terminal = Terminal::open(&mut out);
    for mut unread in bytes.chunks(read_size) {
        while let Some(event) = decoder.decode(&mut unread) {
            let input = terminal.receive(event, &mut out);
            if let Some(Input::Line(line)) = &input {
                let line = line.clone().into_text();
                assert!(!line.contains(is_unsafe));
                let prompt = Prompt { text: "> ".into(), hidden: line.starts_with('p'), is_question: true };
                terminal.write(
                    &Frame { text: line.as_str().into(), prompt: Some(prompt), ..Frame::default() },
                    &mut out,
                );
            }
            inputs.extend(input);
            decoder.report_edits(terminal.echoes());
        }
    }
    (inputs, out)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| assert_eq!(converse(bytes, usize::MAX), converse(bytes, 1)));
