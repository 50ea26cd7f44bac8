//! lz-string's compression, six bits to a character, as the links of setters' programs use it.
//!
//! The crate that reads it skips stray characters in silence, and has no limit on what it unpacks.

use std::collections::HashMap;

use crate::parse::fault;
use crate::read::Fault;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The most UTF-16 units that a link may unpack to.
const LIMIT: usize = 1 << 21;

/// The codes that come before those of the dictionary.
const NARROW: usize = 0;
const WIDE: usize = 1;
const END: usize = 2;

/// How many bits a code takes, when this is the highest that could come.
fn width(highest: usize) -> u32 {
    highest.ilog2() + 1
}

/// The text that `code` starts with. What follows its end is not read.
pub(super) fn unpack(code: &str) -> Result<String, Fault> {
    let (mut letters, mut held) = (code.chars(), (0, 0));
    let mut take = |count: u32| -> Result<usize, Fault> {
        (0..count).try_fold(0, |number, bit| {
            if held.1 == 0 {
                let letter = letters.next().filter(|&letter| letter != '=' && letter != '$');
                let letter = letter.ok_or_else(|| {
                    fault!(
                        "this link is cut short: copy all of it",
                        "ce lien est tronqué : copiez-le en entier"
                    )
                })?;
                let usual = match letter {
                    '-' => '/',
                    ' ' => '+',
                    _ => letter,
                };
                let six = ALPHABET.iter().position(|&known| char::from(known) == usual);
                let stray = || {
                    fault!(
                        "this link has a stray {text}",
                        "ce lien contient un {text} en trop",
                        text = Fault::quote(&letter.to_string())
                    )
                };
                held = (six.ok_or_else(stray)?, 6);
            }
            held.1 -= 1;
            Ok(number | (held.0 >> held.1 & 1) << bit)
        })
    };
    // Each word of the dictionary is a stretch of the text.
    let (mut text, mut words, mut last) = (Vec::<u16>::new(), vec![0..0; END + 1], 0..0);
    loop {
        let start = text.len();
        match take(width(words.len()))? {
            END => return Ok(String::from_utf16_lossy(&text)),
            size @ (NARROW | WIDE) => {
                text.push(take(8 << size)? as u16);
                words.push(start..start + 1);
            }
            known if known < words.len() => text.extend_from_within(words[known].clone()),
            next if next == words.len() && start > 0 => {
                text.extend_from_within(last.clone());
                text.push(text[last.start]);
            }
            _ => {
                return Err(fault!(
                    "this link is damaged: copy it again",
                    "ce lien est abîmé : copiez-le de nouveau"
                ));
            }
        }
        if text.len() > LIMIT {
            return Err(fault!(
                "this link unpacks to over {limit} MiB",
                "ce lien, décompressé, dépasse {limit} Mio",
                limit = LIMIT >> 20
            ));
        }
        words.extend((start > 0).then_some(last.start..last.end + 1));
        last = start..text.len();
    }
}

pub(super) fn pack(text: &str) -> String {
    let (text, mut bits) = (Vec::from_iter(text.encode_utf16()), Vec::new());
    let mut put = |number: usize, count: u32| bits.extend((0..count).map(|bit| number >> bit & 1));
    // `count` is how many codes the reader knows by then.
    let (mut words, mut count, mut last) = (HashMap::<&[u16], usize>::new(), END + 1, 0..0);
    while last.end < text.len() {
        let start = last.end;
        let known = |&end: &usize| words.contains_key(&text[start..end]);
        let end = (start + 1..=text.len()).take_while(known).last();
        if let Some(end) = end {
            put(words[&text[start..end]], width(count));
        } else {
            let size = if text[start] > 0xff { WIDE } else { NARROW };
            put(size, width(count));
            put(text[start].into(), 8 << size);
            words.insert(&text[start..start + 1], count);
            count += 1;
        }
        if start > 0 {
            words.insert(&text[last.start..start + 1], count);
            count += 1;
        }
        last = start..end.unwrap_or(start + 1);
    }
    put(END, width(count));
    bits.resize(bits.len().next_multiple_of(24), 0);
    let six = |bits: &[usize]| bits.iter().fold(0, |number, bit| 2 * number + bit);
    bits.chunks(6).map(|bits| char::from(ALPHABET[six(bits)])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_comes_back_as_it_was_packed() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in 0..200 {
            let text: String =
                (0..len).map(|_| ['a', 'a', 'b', 'é', '→', '🙂'][rng.usize(..6)]).collect();
            assert_eq!(unpack(&pack(&text)).unwrap(), text);
        }
    }

    #[test]
    fn a_link_that_is_cut_or_unpacks_to_too_much_is_refused() {
        let code = pack("the same, and the same again");
        assert!(unpack(&code[..code.len() / 2]).unwrap_err().cause.contains("cut short"));
        assert!(unpack(&code.replacen(|_| true, "!", 1)).unwrap_err().cause.contains("stray `!`"));
        // One letter, then each time the word that is being made: the text grows as a square.
        let codes = (4..3000).map(|next| (next, width(next)));
        let codes = [(NARROW, 2), (97, 8)].into_iter().chain(codes);
        let bits: Vec<usize> =
            codes.flat_map(|(n, len)| (0..len).map(move |at| n >> at & 1)).collect();
        let six = |bits: &[usize]| char::from(ALPHABET[bits.iter().fold(0, |n, bit| 2 * n + bit)]);
        let bomb: String = bits.chunks_exact(6).map(six).collect();
        assert!(unpack(&bomb).unwrap_err().cause.contains("over 2 MiB"));
    }
}
