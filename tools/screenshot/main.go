// Screenshot runs a program in a pseudo-terminal, types keys, and draws the
// screen as a PNG.
//
//	screenshot -o shot.png -keys '/cart|\x14' -- robotsview robots.txt
package main

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"robotsview/internal/test/termtest"
)

var (
	output = flag.String("o", "screenshot.png", "the file to write")
	size   = flag.String("size", "80x24", "columns and rows")
	keys   = flag.String("keys", "", "what to type, with Go escapes; | is a pause")
	light  = flag.Bool("light", false, "use a light background")
	env    = flag.String("env", "", "variables for the program, separated by spaces")
	fonts  = flag.String("fonts", "/usr/share/fonts/truetype/dejavu", "the folder with DejaVu Sans Mono")
	points = flag.Float64("points", 20, "the font size")
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	flag.Parse()
	var columns, rows int
	must(fmt.Sscanf(*size, "%dx%d", &columns, &rows))
	p := painter{paper: color.RGBA{24, 26, 32, 255}, ink: color.RGBA{222, 224, 230, 255}, regular: face("DejaVuSansMono"), bold: face("DejaVuSansMono-Bold")}
	if *light {
		p.paper, p.ink = color.White, color.RGBA{28, 30, 36, 255}
	}
	command := exec.Command(flag.Arg(0), flag.Args()[1:]...)
	command.Env = strings.Fields(*env)
	terminal := must(termtest.Start(command, columns, rows, p.paper))
	for burst := range strings.SplitSeq("|"+must(strconv.Unquote(`"`+*keys+`"`)), "|") {
		terminal.Type(burst)
		time.Sleep(300 * time.Millisecond)
	}
	var picture image.Image
	terminal.Inspect(func(screen *vt.Emulator) { picture = p.paint(screen) })
	terminal.Kill()
	file := must(os.Create(*output))
	must(0, png.Encode(file, picture))
	must(0, file.Close())
}

func face(name string) font.Face {
	parsed := must(opentype.Parse(must(os.ReadFile(filepath.Join(*fonts, name+".ttf")))))
	return must(opentype.NewFace(parsed, &opentype.FaceOptions{Size: *points, DPI: 72, Hinting: font.HintingFull}))
}

type painter struct {
	paper, ink    color.Color
	regular, bold font.Face
}

func (p painter) paint(screen *vt.Emulator) image.Image {
	advance, _ := p.regular.GlyphAdvance('m')
	cell := image.Pt(advance.Round(), p.regular.Metrics().Height.Floor())
	picture := image.NewRGBA(image.Rect(0, 0, cell.X*(screen.Width()+2), cell.Y*(screen.Height()+1)))
	fill := func(area image.Rectangle, c color.Color) {
		draw.Draw(picture, area, image.NewUniform(c), image.Point{}, draw.Src)
	}
	place := func(x, y int) image.Rectangle {
		return image.Rectangle{Max: cell}.Add(image.Pt(cell.X*(x+1), cell.Y*y+cell.Y/2))
	}
	fill(picture.Bounds(), p.paper)
	for y := range screen.Height() {
		for x := range screen.Width() {
			c, area := screen.CellAt(x, y), place(x, y)
			ink, paper, letters := p.look(c.Style)
			fill(area, paper)
			baseline := area.Min.Y + letters.Metrics().Ascent.Round()
			(&font.Drawer{Dst: picture, Src: image.NewUniform(ink), Face: letters, Dot: fixed.P(area.Min.X, baseline)}).DrawString(c.Content)
			if c.Style.Underline != 0 {
				fill(image.Rect(area.Min.X, baseline+2, area.Max.X, baseline+3), ink)
			}
		}
	}
	if at := screen.CursorPosition(); !screen.CursorHidden() {
		bar := place(at.X, at.Y)
		bar.Max.X = bar.Min.X + 2
		fill(bar, p.ink)
	}
	return picture
}

func (p painter) look(style uv.Style) (ink, paper color.Color, letters font.Face) {
	ink, paper, letters = p.ink, p.paper, p.regular
	if style.Fg != nil {
		ink = style.Fg
	} else if style.Attrs&uv.AttrFaint != 0 {
		ink = color.Gray{Y: 128}
	}
	if style.Bg != nil {
		paper = style.Bg
	}
	if style.Attrs&uv.AttrReverse != 0 {
		ink, paper = paper, ink
	}
	if style.Attrs&uv.AttrBold != 0 {
		letters = p.bold
	}
	return ink, paper, letters
}
