//! What SMAUG's and ACK!MUD's bits and numbers are called.

use crate::import::model::{Dialect, Flags};
use crate::import::read::cursor::{Cursor, Read, number_in};
use crate::import::read::flags::bits_in;

/// Names in the order of their numbers. In `nomob=no_mobiles`, the first is the name in a FUSS file and the second
/// is the model's. A `-` says nothing about the game, and a `?` differs between versions.
#[derive(Clone, Copy)]
pub(in crate::import::read) struct Table(&'static str);

pub(super) const SMAUG_ROOM: Table = Table(
    "dark death nomob=no_mobiles indoors house neutral chaotic nomagic=no_magic tunnel private safe solitary \
     petshop=pet_shop norecall=no_recall donation nodropall=no_drop_all silence=soundproof logspeech=- \
     nodrop=no_drop clanstoreroom=clan_store nosummon=no_summon noastral=no_astral teleport teleshowdesc=- \
     nofloor=no_floor nosupplicate=no_supplicate arena nomissile=no_missile ? ? prototype=- dnd=- _track_=-",
);
pub(super) const SMAUG_EXIT: Table = Table(
    "isdoor=door closed locked secret swim pickproof fly climb dig eatkey=eats_key nopassdoor=- hidden passage \
     portal ? ? can_climb=- can_enter=- can_leave=- auto=- noflee=no_flee searchable=- bashed=- bashproof=- \
     nomob=no_mobiles window can_look=- isbolt=bolt bolted",
);
pub(super) const SMAUG_ACT: Table = Table(
    "npc=- sentinel scavenger ? ? aggressive stayarea=stays_in_area wimpy pet train=trainer practice=teacher \
     immortal=unkillable deadly polyself=- meta_aggr=aggressive guardian running nowander=no_wander mountable \
     mounted=- scholar secretive hardhat mobinvis=staff_invisible noassist=- autonomous pacifist=unkillable \
     noattack=no_attack annoying statshield=- prototype=-",
);
pub(super) const SMAUG_AFFECT: Table = Table(
    "blind invisible detect_evil detect_invis=sees_invisible detect_magic detect_hidden=sees_hidden hold sanctuary \
     faerie_fire infrared curse _flaming=flaming poison protect=protect_evil _paralysis=paralysis sneak=sneaking \
     hide=hidden sleep charm flying pass_door floating truesight=sees_invisible detect_traps scrying fireshield \
     shockshield ? iceshield possess berserk aqua_breath",
);
pub(super) const SMAUG_EXTRA: Table = Table(
    "glow hum dark loyal evil invis=invisible magic nodrop=no_drop bless=blessed antigood=anti_good \
     antievil=anti_evil antineutral=anti_neutral noremove=no_remove inventory=- antimage=anti_mage \
     antithief=anti_thief antiwarrior=anti_warrior anticleric=anti_cleric organic=- metal=- donation \
     clanobject=clan_object clancorpse=- antivampire=anti_vampire antidruid=anti_druid hidden=invisible poisoned \
     covering deathrot=rots_at_death buried=invisible prototype=- nolocate=no_locate groundrot=melts lootable",
);
pub(super) const SMAUG_WEAR: Table = Table(
    "take finger neck body head legs feet hands arms shield about waist wrist wield hold _dual_=- ears eyes \
     missile back face ankle",
);
pub(in crate::import::read) const SMAUG_TYPES: Table = Table(
    "none=trash light scroll wand staff weapon _fireweapon=weapon _missile=projectile treasure armor potion \
     _worn=clothing furniture trash _oldtrap=trap container _note=note drinkcon=drink key food money pen boat \
     corpse corpse_pc=corpse fountain pill blood bloodstain scraps=trash pipe herbcon=herb_pouch herb incense fire \
     book switch lever pullchain button dial rune runepouch=rune_pouch match trap map portal paper=note tinder \
     lockpick spike disease oil fuel puddle ? missileweapon=missile_weapon projectile quiver shovel salve \
     cook=food keyring odor chance piece housekey=key",
);
const BONUSES: Table = Table(
    "- str dex int wis con sex class level age height weight mana hit_points moves gold experience armour to_hit \
     damage saves saves saves saves saves chr affects resistances immunities weaknesses weapon_spell luck",
);

pub(super) const ACK_ROOM: Table = Table(
    "dark regeneration no_mobiles indoors no_magic hot cold player_killing soundproof private safe solitary \
     pet_shop no_recall no_teleport - no_bloodwalk no_portal no_reset",
);
pub(super) const ACK_EXIT: Table = Table("door closed locked climb staff_only pickproof - - secret");
pub(super) const ACK_ACT: Table = Table(
    "- sentinel scavenger remembers no_flee aggressive stays_in_area wimpy pet trainer teacher mercenary healer \
     adapts undead banker no_body hunter no_mind postman rewields reequips intelligent vampire breeder solo \
     werewolf mountable no_blood",
);
pub(super) const ACK_AFFECT: Table = Table(
    "blind invisible detect_evil sees_invisible detect_magic sees_hidden reflection sanctuary faerie_fire infrared \
     curse flaming poison protect_evil absorption sneaking hidden sleep charm flying pass_door anti_magic",
);
pub(super) const ACK_EXTRA: Table = Table(
    "glow hum no_disarm lock evil invisible magic no_drop blessed anti_good anti_evil anti_neutral no_remove - \
     no_save clan_object trigger_destroys no_auction remort adept rare vampire no_loot no_sacrifice unique \
     lifestealer silver",
);
/// What an object does for its wearer.
pub(super) const ACK_GIVES: Table = Table(
    "- gives_infrared gives_invisibility gives_sight_of_the_invisible gives_sanctuary gives_sneaking gives_hiding \
     gives_protection gives_enhanced_damage gives_detect_magic gives_sight_of_the_hidden gives_detect_evil \
     gives_pass_door gives_detect_poison gives_flight gives_detect_alignment gives_detect_undead heated",
);
/// Before revision 15.
pub(super) const ACK_OLD_WEAR: Table = Table(
    "take finger neck body head legs feet hands arms shield about waist wrist wield hold face ears hold -",
);
pub(super) const ACK_WEAR: Table = Table(
    "halo aura horns head face beak ears neck wings shoulders arms wrist hands finger claws hold about waist body \
     tail legs feet hooves take",
);
pub(in crate::import::read) const ACK_TYPES: Table = Table(
    "? light scroll wand staff weapon beacon portal treasure armor potion clutch furniture trash trigger container \
     quest drink key food money stake boat corpse corpse fountain pill board soul piece matrix enchantment present",
);

impl Table {
    fn entries(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0.split(' ').map(|entry| entry.split_once('=').unwrap_or((entry, entry)))
    }

    fn at(self, index: i64, unknown: &str) -> String {
        let entry = usize::try_from(index).ok().and_then(|index| self.entries().nth(index));
        entry.filter(|&(_, name)| name != "?").map_or_else(|| format!("{unknown} {index}"), |it| it.1.into())
    }

    /// The model's name for a number, or for a FUSS file's word.
    pub fn name(self, word: &str, unknown: &str) -> String {
        if let Some(number) = number_in(word) {
            return self.at(number, unknown);
        }
        let word = word.to_lowercase();
        self.entries().find(|(own, _)| *own == word).map_or(word, |(_, name)| name.into())
    }

    pub(super) fn named(self, words: &str) -> Flags {
        Flags(
            words.split_whitespace().map(|word| self.name(word, "bit")).filter(|name| name != "-").collect(),
        )
    }

    /// `first` is the number of the lowest of these 32 bits.
    fn set(self, bits: u64, first: i64) -> impl Iterator<Item = String> {
        let set = (0..32).filter(move |bit| bits >> bit & 1 == 1);
        set.map(move |bit| self.at(first + bit, "bit")).filter(|name| name != "-")
    }

    pub(super) fn of(self, number: i64) -> Flags {
        Flags(self.set(number as u64, 0).collect())
    }

    /// SMAUG writes a set of more than 32 bits as `5&0&1`, the lowest part first.
    pub(super) fn read(self, cursor: &mut Cursor) -> Read<Flags> {
        let word = cursor.word()?;
        let mut names = Vec::new();
        for (part, first) in word.splitn(8, '&').zip((0..).step_by(32)) {
            let bits = bits_in(part, Dialect::Rom).ok_or_else(|| cursor.unexpected(word, "flags"))?;
            names.extend(self.set(bits, first));
        }
        Ok(Flags(names))
    }
}

/// A worn bonus, unless it changes nothing.
pub(super) fn bonus(stat: i64, amount: i64) -> Option<(String, i64)> {
    (stat != 0 && amount != 0).then(|| (BONUSES.at(stat, "stat"), amount))
}
