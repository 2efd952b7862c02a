package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// ending is how a word ends when read aloud in Korean.
type ending int

const (
	vowel     ending = iota
	rieul            // ㄹ, which takes 로 like a vowel but is otherwise a consonant
	consonant        // any other final
)

// particle picks from a pair written in the customary order, such as 이/가 or 와/과.
func particle(word, first, second string) string {
	if first == "" && second == "" {
		return ""
	}
	if first == "와" {
		first, second = second, first
	}
	end := endingOf(word)
	if end == vowel || end == rieul && strings.HasPrefix(first, "으로") {
		return second
	}
	return first
}

func endingOf(word string) ending {
	word = strings.TrimRightFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '%'
	})
	last, _ := utf8.DecodeLastRuneInString(word)
	switch {
	case last >= '가' && last <= '힣':
		return hangulEnding(last)
	case last >= '0' && last <= '9':
		// 십, 백, 천 and 만 end in a consonant as 영 does, so the last digit decides.
		return hangulEnding([]rune("영일이삼사오육칠팔구")[last-'0'])
	case isLatin(last):
		return latinEnding(word[len(strings.TrimRightFunc(word, isLatin)):])
	}
	return vowel
}

func isLatin(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }

func hangulEnding(syllable rune) ending {
	const finals, finalRieul = 28, 8
	switch (syllable - '가') % finals {
	case 0:
		return vowel
	case finalRieul:
		return rieul
	}
	return consonant
}

// latinEnding guesses from the spelling: single letters and capitals are spelt out (R is 알),
// and words are read as loanwords (topic is 토픽, but commit's t is 밋 and start's is 트).
func latinEnding(word string) ending {
	lower := strings.ToLower(word)
	endsIn := func(suffixes string) bool {
		for suffix := range strings.FieldsSeq(suffixes) {
			if strings.HasSuffix(lower, suffix) {
				return true
			}
		}
		return false
	}
	spelt := len(word) == 1 || word == strings.ToUpper(word) && len(word) <= 3
	switch {
	case endsIn("l") || spelt && endsIn("r") || !spelt && endsIn("le"):
		return rieul
	case endsIn("m n"):
		return consonant
	case !spelt && endsIn("ng ck ic ook oup up op ap ip ob ub mit set ket lag ime ine ame one"):
		return consonant
	}
	return vowel
}
