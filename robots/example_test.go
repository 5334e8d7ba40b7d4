package robots_test

import (
	"fmt"

	"robotsview/robots"
)

func Example() {
	file := robots.Parse("User-agent: *\nDisallow: /café\n")
	policy := file.For(robots.Crawler{Tokens: []string{"ExampleBot"}})

	verdict := policy.Decide(robots.NormalizePath("/caf%c3%a9/menu"))
	fmt.Println(verdict.Allowed, verdict.Line(), verdict.Rule)
	// Output: false 2 Disallow: /café
}

func ExamplePolicy_Explain() {
	file := robots.Parse("User-agent: *\nDisallow: /shop\nAllow: /shop/sale\n")
	for _, rule := range file.For(robots.Crawler{}).Explain("/shop/sale/hats").Matches {
		fmt.Println(rule.Length, rule)
	}
	// Output:
	// 10 Allow: /shop/sale
	// 5 Disallow: /shop
}

func ExampleParseAnswer() {
	file := robots.ParseAnswer(429, "")
	for _, reading := range []*robots.Reading{robots.Google, robots.RFC9309} {
		fmt.Println(reading, file.For(robots.Crawler{Reading: reading}).Decide("/").Allowed)
	}
	// Output:
	// google false
	// rfc9309 true
}

func ExampleResolver() {
	resolver := robots.Resolver{Site: "https://example.com"}
	target, _ := resolver.Resolve("https://blog.example.com/a/../b c#top")
	fmt.Println(target.Path, target.GovernedBy(resolver.Site))
	// Output: /b%20c false
}
