use circle::nochoice::{Ace, Card, ParseCardError};

fn names_by_rank(ace: Ace) -> Vec<String> {
    let mut names = vec![String::new(); 52];
    for card in Card::deck() {
        names[usize::from(card.rank(ace))] = card.to_string();
    }
    names
}

fn in_four_suits(values: &str) -> Vec<String> {
    values
        .split(' ')
        .flat_map(|value| ["C", "D", "H", "S"].map(|suit| format!("{value}{suit}")))
        .collect()
}

#[test]
fn cards_rank_by_value_and_then_by_suit() {
    assert_eq!(names_by_rank(Ace::Low), in_four_suits("A 2 3 4 5 6 7 8 9 10 J Q K"));
    assert_eq!(names_by_rank(Ace::High), in_four_suits("2 3 4 5 6 7 8 9 10 J Q K A"));
}

#[test]
fn every_card_parses_from_its_name_in_either_case() {
    for card in Card::deck() {
        assert_eq!(card.to_string().parse(), Ok(card));
        assert_eq!(card.to_string().to_lowercase().parse(), Ok(card));
    }
}

#[test]
fn a_bad_card_names_its_bad_part() {
    for text in ["", "S", "1S", "11S", "é", "10 S"] {
        assert_eq!(text.parse::<Card>(), Err(ParseCardError::Value), "{text:?}");
    }
    for text in ["10", "K", "10X", "Aé"] {
        assert_eq!(text.parse::<Card>(), Err(ParseCardError::Suit), "{text:?}");
    }
}
