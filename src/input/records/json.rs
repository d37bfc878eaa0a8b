//! JSON objects: alone, a line each, or in a list.
//!
//! An object on one line is parsed where it lies. For any other item, a scan first finds where it
//! ends. So a list of any length takes constant memory, and a broken item does not take the rest
//! with it.

use std::mem;

use super::buffer::Buffer;
use super::collector::{Collector, Pause, ReadError};
use super::columns::Columns;
use super::fields::as_text;
use super::goals::Goals;
use super::json_object::{Keys, Member, Object};
use super::names::goal_line;
use super::options::Options;
use crate::input::board::brackets::{MAX_DEPTH, too_deep};
use crate::input::board::lines::{MAX_RECORD, read_one, too_long};
use crate::input::board::markup::{is_fence, opens_comment};
use crate::puzzle::ParseError;

/// How many different lists of keys are remembered.
const KEY_LISTS: usize = 8;

/// Whether the input goes on as `{"key":` or `[{"key":`, or `None` if it is too early to say.
pub(super) fn starts_here(buffer: &Buffer) -> Option<bool> {
    let rest = &buffer.rest()[..buffer.rest().len().min(MAX_RECORD)];
    let is_all = buffer.has_ended() || rest.len() == MAX_RECORD;
    // An empty line ends a grid, which must not wait for what follows.
    let mut bytes = rest.iter().skip_while(|byte| b" \t".contains(byte)).peekable();
    if bytes.peek().is_some_and(|first| !b"[{".contains(first)) {
        return Some(false);
    }
    bytes.next_if_eq(&&b'[');
    let mut is_escaped = false;
    let mut ends_key = |byte: &&u8| {
        let was_escaped = mem::replace(&mut is_escaped, false);
        is_escaped = **byte == b'\\' && !was_escaped;
        matches!(byte, b'\n' | b'\r') || (**byte == b'"' && !was_escaped)
    };
    let mut starts_with_key = || {
        let mut next = || bytes.find(|byte| !byte.is_ascii_whitespace());
        Some(
            *next()? == b'{'
                && *next()? == b'"'
                && *bytes.find(&mut ends_key)? == b'"'
                && *bytes.find(|byte| !byte.is_ascii_whitespace())? == b':',
        )
    };
    starts_with_key().or(is_all.then_some(false))
}

#[derive(Default)]
pub(super) struct Json {
    /// The line where the list around the items opened.
    list: Option<u64>,
    /// The last item stood on a line of its own, so the next is expected to.
    is_lines: bool,
    scan: Scan,
    /// What the keys of recent objects mean.
    known: Vec<(Keys, Columns)>,
    /// Where the members of the last object were, kept for its memory.
    members: Vec<Member>,
}

/// How far the scan of one item has come.
#[derive(Default)]
struct Scan {
    length: usize,
    braces: usize,
    brackets: usize,
    in_string: bool,
    escaped: bool,
    /// The last byte that was not white space.
    last: u8,
    is_multiline: bool,
}

impl Json {
    /// Reads the item at the front of the buffer.
    #[inline]
    pub(super) fn read_item(
        &mut self,
        buffer: &mut Buffer,
        goals: &mut Goals,
        options: &Options,
        out: &mut Collector,
    ) -> Result<Pause, ReadError> {
        if let Some(pause) = self.skip_to_item(buffer) {
            if let Some(line) = self.list.take_if(|_| pause == Pause::Finished) {
                goals.finish(out);
                out.refuse(line, "the list is never closed");
            }
            return Ok(pause);
        }
        let (bytes, line) = (buffer.rest(), buffer.line());
        if self.scan.length == 0 && bytes[0] == b'{' {
            let within_limit = &bytes[..bytes.len().min(MAX_RECORD)];
            let depth = MAX_DEPTH - usize::from(self.list.is_some());
            let (object, parsed) =
                Object::parse(within_limit, false, depth, mem::take(&mut self.members));
            if parsed.is_ok() {
                let columns = self.columns_of(&object, options);
                columns.read(line, &object, None, goals, options, out);
                (self.members, self.is_lines) = (object.members, self.list.is_none());
                buffer.take_line(object.length, false);
                return Ok(Pause::Ready);
            }
        }
        match self.scan_item(bytes) {
            Ok(false) if !buffer.has_ended() => return Ok(Pause::NeedsMore),
            Ok(_) => {}
            // Where each record has a line, the next line can still be trusted.
            Err(limit)
                if self.list.is_none()
                    && !mem::take(&mut self.scan).is_multiline
                    && bytes[0] == b'{' =>
            {
                let (object, _) = Object::parse(
                    &bytes[..bytes.len().min(MAX_RECORD)],
                    false,
                    MAX_DEPTH,
                    Vec::new(),
                );
                self.columns_of(&object, options).read(
                    line,
                    &object,
                    Some(&limit.to_string()),
                    goals,
                    options,
                    out,
                );
                buffer.skip_record(false);
                return Ok(Pause::Ready);
            }
            Err(limit) => return Err(out.fault(line, limit)),
        }
        let scan = mem::take(&mut self.scan);
        self.is_lines = self.list.is_none() && !scan.is_multiline;
        self.read_scanned(line, &bytes[..scan.length], goals, options, out);
        buffer.advance(scan.length);
        Ok(Pause::Ready)
    }

    /// Takes what stands between items. `None` means that an item is next.
    #[inline]
    fn skip_to_item(&mut self, buffer: &mut Buffer) -> Option<Pause> {
        while self.scan.length == 0 {
            match buffer.rest().first() {
                None if buffer.has_ended() => return Some(Pause::Finished),
                None => return Some(Pause::NeedsMore),
                Some(b'\n' | b'\r') => {
                    buffer.take_line(0, true);
                    continue;
                }
                Some(b' ' | b'\t' | b',') => {}
                Some(b']') if self.list.is_some() => self.list = None,
                Some(b'[') if self.list.is_none() => match starts_here(buffer) {
                    None => return Some(Pause::NeedsMore),
                    Some(true) => self.list = Some(buffer.line()),
                    Some(false) => break,
                },
                Some(_) => break,
            }
            buffer.take_line(1, false);
        }
        None
    }

    /// Reads an item whose end is known. What is not an object may still be a board or a goal.
    fn read_scanned(
        &mut self,
        line: u64,
        item: &[u8],
        goals: &mut Goals,
        options: &Options,
        out: &mut Collector,
    ) {
        let text = as_text(item);
        let text = text.trim_start_matches('\u{feff}');
        if text.starts_with('{') {
            let (object, parsed) = Object::parse(text.as_bytes(), true, MAX_DEPTH, Vec::new());
            let has_more = !text.as_bytes()[object.length..].trim_ascii().is_empty();
            let fault = parsed.err().or(has_more.then_some("there is text after the object"));
            let fault = fault.map(|cause| format!("the JSON is not valid: {cause}"));
            let columns = self.columns_of(&object, options);
            columns.read(line, &object, fault.as_deref(), goals, options, out);
        } else if opens_comment(text.as_bytes()) {
            goals.read_comment(line, text, options);
        } else if let Some(goal) = goal_line(text, options) {
            goals.push_goal(line, goal, out);
        } else if !text.is_empty() && !is_fence(text) {
            goals.note_pieces(line, text.as_bytes());
            let board = read_one(text, options.shape());
            goals.push_record(line, &board, None, None, out);
        }
    }

    #[inline]
    fn columns_of(&mut self, object: &Object, options: &Options) -> &Columns {
        let at =
            self.known.iter().position(|(keys, _)| object.has_keys(keys)).unwrap_or_else(|| {
                self.known.truncate(KEY_LISTS - 1);
                self.known.insert(0, (object.keys(), Columns::new(object.names(), true, options)));
                0
            });
        &self.known[at].1
    }

    /// Goes on scanning the item at the front of `bytes`, and says whether it has ended.
    fn scan_item(&mut self, bytes: &[u8]) -> Result<bool, ParseError> {
        let (scan, in_list) = (&mut self.scan, self.list.is_some());
        // No JSON starts as a comment or a code fence does, and those take their whole line.
        let is_remark = matches!(bytes[0], b'#' | b'/' | b'`');
        while let Some(&byte) = bytes.get(scan.length) {
            let depth = scan.braces + scan.brackets;
            match byte {
                b'\n' | b'\r' if scan.in_string || depth == 0 => return Ok(true),
                b'\n' | b'\r' if !in_list && !scan.is_multiline => {
                    // A line that was cut short must not swallow the next.
                    if self.is_lines && !b",:[{".contains(&scan.last) {
                        return Ok(true);
                    }
                    let mut after = bytes[scan.length..].iter().take(3);
                    match after.find(|byte| !b"\r\n".contains(byte)) {
                        None if bytes.len() < scan.length + 3 => return Ok(false),
                        Some(b'{') => return Ok(true),
                        _ => scan.is_multiline = true,
                    }
                }
                _ if is_remark => {}
                _ if scan.escaped => scan.escaped = false,
                b'\\' if scan.in_string => scan.escaped = true,
                b'"' => scan.in_string = !scan.in_string,
                _ if scan.in_string => {}
                b',' | b']' if in_list && depth == 0 => return Ok(true),
                b'{' | b'[' if depth + usize::from(in_list) == MAX_DEPTH => return Err(too_deep()),
                b'{' => scan.braces += 1,
                b'[' => scan.brackets += 1,
                b'}' => scan.braces = scan.braces.saturating_sub(1),
                b']' => scan.brackets = scan.brackets.saturating_sub(1),
                _ => {}
            }
            if !byte.is_ascii_whitespace() {
                scan.last = byte;
            }
            scan.length += 1;
            if scan.length > MAX_RECORD {
                return Err(too_long("record"));
            }
            if byte == b'}' && bytes[0] == b'{' && scan.braces == 0 && !scan.in_string {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
