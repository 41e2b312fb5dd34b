package mentions

import (
	"slices"
	"strings"

	"twins/extract/internal/commandline"
	"twins/intent"
)

// A Clone is a "git clone" with the "cd" that follows it. The commands after those count from the top of the clone.
type Clone struct {
	// Made is the folder that git makes. It has no text where the address is a placeholder.
	Made Word
	// Entered is the first folder of the "cd".
	Entered Word
	// Session is the rest of the block.
	Session intent.Span
}

// IsEntered reports whether the "cd" leads into the clone.
func (c Clone) IsEntered() bool { return c.Made.Text == c.Entered.Text }

// cloneOptions are those of "git clone" that take the next word.
const cloneOptions commandline.Names = "-b --branch --depth -o --origin -c --config -j --jobs --filter --reference"

// folderMadeBy returns the word that names the folder of a clone, given the arguments of "git clone".
func folderMadeBy(arguments []Word) Word {
	var operands []Word
	for i, word := range arguments {
		if !strings.HasPrefix(word.Text, "-") && (i == 0 || !cloneOptions.Has(arguments[i-1].Text)) {
			operands = append(operands, word)
		}
	}
	if len(operands) == 0 || len(operands) > 2 {
		return Word{}
	}
	folder := operands[len(operands)-1].trim("", "/")
	isAddress := len(operands) == 1
	if isAddress != strings.Contains(folder.Text, ":") {
		return Word{}
	}
	if isAddress {
		folder = folder.from(strings.LastIndexAny(folder.Text, ":/") + 1)
		folder = folder.slice(0, len(strings.TrimSuffix(folder.Text, ".git")))
	}
	if !isFolderName(folder.Text) {
		return Word{}
	}
	return folder
}

func isFolderName(text string) bool {
	return strings.Trim(text, ".") != "" && !strings.ContainsFunc(text, func(r rune) bool { return !IsNameRune(r) && r != '-' && r != '.' })
}

// cloneOf pairs the target of a "cd" with the folder that the command before it made, if that was a clone.
func cloneOf(made *Word, target Word) (Clone, bool) {
	if made == nil || leadsAnywhere(target.Text) {
		return Clone{}, false
	}
	folders := slices.DeleteFunc(slices.Collect(target.split("/")), func(folder Word) bool { return folder.Text == "." })
	if len(folders) == 0 || !isFolderName(folders[0].Text) {
		return Clone{}, false
	}
	return Clone{Made: *made, Entered: folders[0], Session: intent.Span{Start: target.End}}, true
}
