package robots_test

import (
	"fmt"

	"robotsview/robots"
)

func Example() {
	file := robots.Parse("User-agent: *\nDisallow: /café\n")
	policy := file.For(robots.Identity{Tokens: []string{"ExampleBot"}})

	verdict := policy.Decide("https://example.com/café/menu")
	fmt.Println(verdict.Allowed, verdict.Line(), verdict.Rule)
	// Output: false 2 Disallow: /café
}

func ExamplePolicy_Explain() {
	file := robots.Parse("User-agent: *\nDisallow: /shop\nAllow: /shop/sale\n")
	for _, rule := range file.For(robots.Identity{}).Explain("/shop/sale/hats").Matches {
		fmt.Println(rule.Length, rule)
	}
	// Output:
	// 10 Allow: /shop/sale
	// 5 Disallow: /shop
}

func ExampleParseAnswer() {
	file := robots.ParseAnswer(429, "")
	for _, reading := range []*robots.Reading{robots.Google, robots.RFC9309} {
		fmt.Println(reading, file.For(robots.Identity{Reading: reading}).Decide("/").Allowed)
	}
	// Output:
	// google false
	// rfc9309 true
}
