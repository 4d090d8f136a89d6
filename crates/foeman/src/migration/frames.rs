//! From a frame of a version 1 recording to one of version 2. Only the encoding of values differs.

use foeman_base::{AgentId, Damage, Decoded, require, to_bytes};
use foeman_cast::{StoredCast, limits};
use foeman_minds::Thought;
use foeman_scene::Answer;
use serde::Deserialize;

use super::reader::{Reader, split_texts, tag_of};
use crate::call::Call;
use crate::record::{
    Keyframe, Member, StoredPose, StoredPoses, frame, kind, put_record, take_record,
};
use crate::why::{Choke, Movement};

/// [`Movement`] without the tag field that it has for JSON.
#[derive(Deserialize)]
#[serde(remote = "Movement", rename = "Movement")]
enum PlainMovement {
    Resting,
    Planning,
    Moving,
    Waiting { on: Option<AgentId>, at: Option<Choke> },
    Yielding { to: Option<AgentId> },
    Returning,
    There,
    Blocked { by: Option<AgentId> },
    Unreachable,
    OnLink,
    OffMesh,
    Gone,
}

pub(crate) fn upgrade_frame(kind: u8, contents: &[u8]) -> Decoded<Vec<u8>> {
    let (texts, mut rest) = split_texts(contents)?;
    if kind == frame::KEYFRAME {
        let mut input = Reader::new(rest, &texts);
        return Ok(input.read::<Keyframe>()?.write(input.rest));
    }
    let mut records = Vec::new();
    while !rest.is_empty() {
        let (kind, contents) = take_record(&mut rest)?;
        // These hold working state, which only the build that stored it could ever read.
        if kind == kind::CALL
            && ["AnswerSight", "AnswerWhisker"].iter().any(|it| contents.starts_with(&tag_of(it)))
        {
            continue;
        }
        let contents = upgrade_record(kind, &mut Reader::new(contents, &texts))?;
        put_record(&mut records, kind, |out| out.extend(contents));
        // Names are expanded from a shared table, so the output can far exceed the input.
        require(records.len() <= limits::STORED_FRAME, "length")?;
    }
    Ok(records)
}

fn upgrade_record(kind: u8, input: &mut Reader<'_>) -> Decoded<Vec<u8>> {
    Ok(match kind {
        kind::STEP => to_bytes(&input.read::<f64>()?),
        kind::CALL => to_bytes(&(input.read::<Call>()?, input.newcomer)),
        kind::ANSWERS => to_bytes(&input.read::<Vec<Answer>>()?),
        kind::CAST => to_bytes(&input.read::<StoredCast>()?),
        kind::MEMBER => to_bytes(&input.read::<Member>()?),
        kind::POSES => to_bytes(&read_poses(input)?),
        kind::THOUGHT => {
            [to_bytes(&input.read::<AgentId>()?), to_bytes(&input.read::<Thought>()?)].concat()
        }
        _ => input.rest.to_vec(),
    })
}

fn read_poses(input: &mut Reader<'_>) -> Decoded<StoredPoses> {
    let (origin, length) = (input.read()?, u32::from_le_bytes(input.array()?) as usize);
    let (after, mut rows) =
        (input.rest.len().checked_sub(length).ok_or(Damage::CutShort)?, Vec::new());
    while input.rest.len() > after {
        rows.push(StoredPose {
            agent: input.read()?,
            offset: [input.array()?, input.array()?, input.array()?].map(f32::from_le_bytes),
            facing: [input.array()?, input.array()?].map(i16::from_le_bytes),
            health_percent: u8::from_le_bytes(input.array()?),
            doing: input.read()?,
            order: input.read()?,
            movement: PlainMovement::deserialize(&mut *input)?,
        });
    }
    Ok(StoredPoses { origin, rows, digest: input.read()? })
}
