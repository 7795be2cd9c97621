package specimen

import "image"

// Resident is what an invented person's residence card says.
type Resident struct {
	Number, Name, Country, Status string
	Periods                       [][2]string // the first and last day of each stay granted
	Addresses                     [][2]string // the day of each move, and where to
}

// CardFront prints the side with the registration number.
func (p *Press) CardFront(r Resident) *image.Gray {
	page := p.card("외국인등록증  RESIDENCE CARD")
	portrait(page, image.Rect(50, 170, 290, 490))
	for i, row := range [][2]string{{"외국인등록번호", r.Number}, {"성명", r.Name}, {"국가/지역", r.Country}, {"체류자격", r.Status}} {
		write(page, sized(p.sans, 27), 330, 220+80*i, 60, row[0])
		write(page, sized(p.sans, 38), 560, 220+80*i, 20, row[1])
	}
	return page
}

// CardBack prints the side with the periods of stay and the addresses.
func (p *Press) CardBack(r Resident) *image.Gray {
	page, baseline := p.card("체류기간 및 체류지"), 130
	for _, table := range [][][2]string{append([][2]string{{"허가일자", "만료일자"}}, r.Periods...), append([][2]string{{"신고일", "체류지"}}, r.Addresses...)} {
		baseline += 20
		for _, row := range table {
			baseline += 56
			write(page, sized(p.sans, 32), 60, baseline, 20, row[0])
			write(page, sized(p.sans, 32), 320, baseline, 20, row[1])
		}
	}
	return page
}

func (p *Press) card(title string) *image.Gray {
	page := blank(1030, 650, 240)
	write(page, sized(p.sans, 44), 50, 90, 20, title)
	write(page, sized(p.sans, 30), 50, 605, 20, "SPECIMEN - NOT AN IDENTITY DOCUMENT")
	return page
}
