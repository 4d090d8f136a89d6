//! Stored files without their checksums and compression, at which nearly every input would stop.

use foeman::Level;

/// A save or a recording.
#[derive(Clone)]
pub(crate) struct File {
    pub(crate) header: Vec<u8>,
    /// Each kind, with its contents.
    pub(crate) frames: Vec<(u8, Vec<u8>)>,
}

impl File {
    pub(crate) fn unseal(file: &[u8]) -> Self {
        let signature = file.iter().position(|byte| *byte == 0).expect("it is sound") + 1;
        let (header, mut rest) = file.split_at(signature + 4);
        let mut frames = Vec::new();
        while let Some((head, tail)) = rest.split_first_chunk::<13>() {
            let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|i| head[at + i])) as usize;
            let contents = lz4_flex::block::decompress(&tail[..word(1)], word(5));
            frames.push((head[0], contents.expect("it is sound")));
            rest = &tail[word(1)..];
        }
        Self { header: header.to_vec(), frames }
    }

    pub(crate) fn parts(&mut self) -> Vec<&mut Vec<u8>> {
        self.frames.iter_mut().map(|frame| &mut frame.1).filter(|part| !part.is_empty()).collect()
    }

    pub(crate) fn seal(&self) -> Vec<u8> {
        let mut file = self.header.clone();
        for (kind, contents) in &self.frames {
            let level = (*kind == b'L').then(|| seal_level(contents));
            let contents = level.as_ref().unwrap_or(contents);
            let block = lz4_flex::block::compress(contents);
            let [stored, plain] = [&block, contents].map(|it| (it.len() as u32).to_le_bytes());
            let head = [&[*kind][..], &stored, &plain].concat();
            let sum = crc32fast::hash(&[&head[..], &block].concat());
            file.extend([&head[..], &sum.to_le_bytes(), &block].concat());
        }
        file
    }
}

/// The bytes of a level, with its length and checksum made right.
pub(crate) fn seal_level(file: &[u8]) -> Vec<u8> {
    let (mut file, start) = (file.to_vec(), Level::SIGNATURE.len() + 12);
    if let Some(length) = file.len().checked_sub(start + 4) {
        file[start - 8..start].copy_from_slice(&(length as u64).to_le_bytes());
        let (sealed, sum) = file.split_at_mut(start + length);
        sum.copy_from_slice(&crc32fast::hash(sealed).to_le_bytes());
    }
    file
}
