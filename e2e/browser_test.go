package e2e

import (
	"sync"
	"testing"
)

// browsersAtOnce keeps the two cores of a small machine busy.
const browsersAtOnce = 3

// These mostly wait for the page's timers, so they run beside each other, the long ones
// first. But a page is no use on a starved machine, so the parallel tests wait for them all.
func TestInABrowser(t *testing.T) {
	turns := make(chan struct{}, browsersAtOnce)
	var running sync.WaitGroup
	for _, test := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"back office", backOfficeServesADaysWork},
		{"office erasure", officeErasesAPlayerOnceNothingIsInTheWay},
		{"office invoice", officeClosesAMonth},
		{"office truth", officeShowsHowThingsStand},
		{"office forms", officeFormsKeepWorkAndSpeakPlainly},
		{"office drafts", officeDraftsStayWithTheirWorkAndTheirAuthor},
		{"office second factor", officeSetsUpRequiresAndResetsASecondFactor},
		{"office single sign-on", officeSignsOnThroughAnotherSite},
		{"office currencies", officeAddsACurrencyAndGivesAGiftInIt},
		{"office bet modes", officeShowsABoughtRoundAndForbidsItsMode},
		{"office market", officeOpensTradesAndResultsAMarket},
		{"office corrections", officeSettlesADisputeAndCorrectsAMarket},
		{"office late bet and debt", officeWorksALateBetAndADebt},
		{"promotions in currencies", officeRunsPromotionsInAnotherCurrency},
		{"sports in currencies", sportsKeepsCurrenciesApart},
		{"sports slip", sportsSlipHoldsUp},
		{"sports layouts", sportsFitsEveryScreenInBothLanguages},
		{"sports win and correction", sportsBetIsPlacedOnceWinsAndIsCorrected},
		{"prizes", pageTellsOfAPrizeOnceAndItsSheetsFitSmallScreens},
		{"moon bakery", moonBakeryCascadesMultipliesAndSellsItsFreeSpins},
		{"amber express", amberExpressExpandsItsWildAndHoldsItsCoinsOnAnAnte},
		{"other mechanics", plainThemeShowsTheOtherMechanics},
		{"bet modes", betModesFitLargeAmountsAndFollowTheMarket},
		{"game layouts", gameFitsEveryScreenInBothLanguages},
		{"provably fair", pagePlaysProvablyFairRoundsAndTheBrowserChecksThem},
		{"provably fair layouts", provablyFairFitsEveryScreenInBothLanguages},
		{"provably fair in the office", officeTurnsProvablyFairOnOnlyWithAFixedRTP},
		{"free rounds layouts", freeRoundsFitEveryScreenInBothLanguages},
		{"free rounds", pageOffersFreeRoundsCountsThemDownAndGivesTheirTotal},
		{"free rounds in the office", officeGivesAndCancelsFreeRounds},
		{"leave", leaveWarnsOfMoreToComeAndPaysWhatShows},
		{"top-up", playerRunsOutOfMoneyTopsUpAndPlaysOn},
		{"top-up in sports", sportsPageTopsUp},
		{"top-up and messages in a frame", pageTalksOnlyToItsMerchantsFrame},
		{"seamless play", pagePlaysOnASeamlessWalletRunsOutAndTopsUp},
		{"seamless refusals", pageExplainsEachAnswerOfASeamlessWallet},
		{"seamless sports", sportsPageBetsOnASeamlessWallet},
		{"seamless office", officeChangesAWalletsKindAndWorksItsStuckCalls},
		{"second press", secondPressNeverFallsThroughToSpin},
		{"lingering reel", reelLingersOnlyWhereItsScatterCouldTrigger},
		{"currencies", pageShowsEachCurrencyInItsOwnUnits},
		{"demo", pagePlaysADemoAndStartsAgain},
		{"sandbox lobby", sandboxIsALobbyWithDemosCurrenciesFreeRoundsAndACashier},
		{"win cap", pagesSayThatTheCapCutAWin},
		{"in line", pageSaysThatThePlayerIsInLineAndNeverGivesUp},
		{"two devices", pageKnowsItsPlaceAmongDevices},
		{"boards and tournaments", pagePlaysADailyBoardAndFollowsATournament},
		{"cascade and replay", pagePlaysACascadeAndFreeSpinsAndItsReplayAgreesWithTheLedger},
		{"merchant's settings", pageFollowsItsMerchant},
		{"turned away", pageHasAScreenForEachWayOfBeingTurnedAway},
		{"reload and offline", pageSurvivesAReloadAndGoingOfflinePastTheCashout},
		{"newcomer", newcomerSpinsInTwoClicksAndWatchesATransferStickAndHeal},
		{"jackpot", pageShowsAJackpotAndPlaysALargeWaysGame},
		{"Temporal's UI", temporalWebUIListsAStuckTransferAndShowsItInWords},
		{"finished elsewhere", pageForgetsFreeSpinsThatWereFinishedElsewhere},
		{"second tab", secondTabKicksTheFirstWhichCanTakeItBack},
		{"refusals", pageHasAScreenForEachRefusal},
		{"shipped game", shippedGameLooksRightExplainsItselfAndIsSmall},
		{"rules of mechanics", rulesExplainTheMechanicsAndOnlyTheModesOnOffer},
		{"ways game", waysGameHasItsThemeAndExplainsEachWin},
		{"keyboard and autoplay", pagePlaysFromTheKeyboardAndAutoplayStops},
		{"frozen", pageWithdrawsItsOffersWhileThePlayerIsFrozen},
		{"unanswered spin", pageSendsAnUnansweredSpinAgainAfterAReload},
		{"lucky draw", pageShowsTheOddsPaysAPrizeAndNeverDrawsTwice},
	} {
		turns <- struct{}{}
		running.Go(func() {
			defer func() { <-turns }()
			t.Run(test.name, test.run)
		})
	}
	running.Wait()
}
